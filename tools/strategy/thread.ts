import { once } from "node:events";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Catalog } from "../../game/catalog.ts";
import { messageOf, UserError } from "../../game/errors.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { workerScript } from "../worker-script.ts";
import type { Call, Reply, Request, ThreadData } from "./protocol.ts";

const LOAD_TIMEOUT_MS = 30_000;
/** A strategy that hoards memory ends its own thread, and not the process. */
const MAX_HEAP_MB = 2048;

/** One life of the thread that runs a user's strategy. */
export interface Thread {
  /** Waits for the module to load. */
  describe(): Promise<Pick<Strategy, "name" | "parameters">>;
  /** Blocks until the reply comes. There is none if the time ran out. */
  ask(call: Call, catalog: Catalog, timeoutMs: number): Reply | undefined;
  forget(belief: number): void;
  end(): void;
}

export function startThread(path: string): Thread {
  const { port1: port, port2 } = new MessageChannel();
  const replied = new Int32Array(new SharedArrayBuffer(4));
  const { url, execArgv } = workerScript(import.meta.url, "strategy");
  const worker = new Worker(url, {
    execArgv,
    workerData: { path, port: port2, replied } satisfies ThreadData,
    transferList: [port2],
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  // A thread that has died shows as a call with no reply.
  worker.on("error", () => {}).unref();
  const end = (): void => void worker.terminate();
  const unused: number[] = [];
  let lastCatalog: Catalog | undefined;

  return {
    end,
    forget: (belief) => void unused.push(belief),
    async describe() {
      const gaveUp = new AbortController();
      const timer = setTimeout(() => gaveUp.abort(), LOAD_TIMEOUT_MS);
      worker.once("exit", () => gaveUp.abort());
      try {
        return (await once(worker, "message", { signal: gaveUp.signal }))[0];
      } catch (error) {
        end();
        const unfinished = `The strategy in ${path} never finished loading. Look at its top-level code.`;
        throw new UserError((error as Error).name === "AbortError" ? unfinished : messageOf(error));
      } finally {
        clearTimeout(timer);
      }
    },
    ask(call, catalog, timeoutMs) {
      const request: Request = {
        call,
        forget: unused.splice(0),
        ...(catalog !== lastCatalog && { catalog }),
      };
      lastCatalog = catalog;
      port.postMessage(request);
      Atomics.wait(replied, 0, 0, timeoutMs);
      Atomics.store(replied, 0, 0);
      return receiveMessageOnPort(port)?.message;
    },
  };
}
