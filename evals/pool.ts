import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { messageOf, UserError } from "../game/errors.ts";
import type { WorkerScript } from "../tools/worker-script.ts";

export interface PoolOptions {
  /** By default, one for each core. */
  readonly workers?: number;
  /** Ends every `map` early, with no error. */
  readonly signal?: AbortSignal;
}

export interface Pool<Job, Result> {
  /**
   * Gives the results in the jobs' order, so that they are the same for any number of workers. It runs only a few
   * jobs ahead, so a loop that breaks wastes little.
   */
  map(jobs: Iterable<Job>): AsyncGenerator<Result>;
  /** Ends the threads, and any job still running. */
  close(): Promise<void>;
}

/** Jobs handed out for each worker, so that one slow job leaves no core idle. */
const JOBS_AHEAD = 4;

/** Runs the default export of a `NAME.worker.ts` on every core. Jobs and results must survive `structuredClone`. */
export function openPool<Job, Result>(
  { url, execArgv }: WorkerScript,
  { workers = availableParallelism(), signal }: PoolOptions = {},
): Pool<Job, Result> {
  const threads = new Piscina<Job, Result>({
    filename: url.href,
    execArgv,
    minThreads: workers,
    maxThreads: workers,
    recordTiming: false,
    // Games make much short-lived garbage.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  // Each job's own promise carries its error.
  threads.on("error", () => {});
  const close = (): Promise<void> => threads.destroy();
  signal?.addEventListener("abort", close, { once: true });

  async function* map(jobs: Iterable<Job>): AsyncGenerator<Result> {
    const running: Promise<Result>[] = [];
    const next = (): Promise<Result> => running.shift() as Promise<Result>;
    try {
      for (const job of jobs) {
        if (signal?.aborted) return;
        running.push(threads.run(job));
        running.at(-1)?.catch(() => {});
        if (running.length >= JOBS_AHEAD * workers) yield await next();
      }
      while (running.length > 0) yield await next();
    } catch (error) {
      if (signal?.aborted) return;
      // An error loses its class on the way from a thread, but keeps its stack.
      throw (error as Error).stack?.startsWith("UserError") ? new UserError(messageOf(error)) : error;
    }
  }
  return { map, close };
}
