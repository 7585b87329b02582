import { fork } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Demo } from "../dashboard/view/view.ts";
import { UserError } from "../game/errors.ts";

export interface ForkedDashboard {
  /** The line that gives its address. */
  readonly greeting: string;
  /** The page then says so. */
  gameIsOver(): void;
  /** Resolves once its process has ended. */
  stop(): Promise<unknown>;
}

/** Runs `opuscoli dashboard` in a process of its own, so that the page never slows service. */
export async function forkDashboard(dataDir: string, port: number): Promise<ForkedDashboard> {
  const child = fork(String(process.argv[1]), ["dashboard", "--port", String(port)], {
    env: { ...process.env, OPUSCOLI_DATA_DIR: dataDir },
    silent: true,
  });
  const complaint = text(child.stderr as Readable);
  const ended = new Promise((resolve) => child.once("exit", resolve));
  function stop(): Promise<unknown> {
    child.kill();
    return ended;
  }
  // A dashboard that has died needs no news.
  const tell = (demo: Demo): void => void child.send({ demo }, () => {});
  for await (const greeting of createInterface(child.stdout as Readable)) {
    tell("playing");
    return { greeting, gameIsOver: () => tell("over"), stop };
  }
  throw new UserError((await complaint).replace(/^error: /, "").trim());
}
