import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI } from "../../testing/run.ts";

/** The real `opuscoli play`, with no settings but `env` and the folder's .env. */
export function startPlay(args, cwd, env = {}) {
  const child = spawn(process.execPath, [...CLI, "play", ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const ended = once(child, "close").then(([code]) => ({ code, log }));
  return {
    ended,
    log: () => log,
    stop() {
      child.kill("SIGTERM");
      return ended;
    },
  };
}

/** Phases so long that only `endPhase` moves them, however slow the host is. */
export const BY_HAND = {
  start: "manual",
  speed: 10,
  phaseMs: { speaking: 1e8, closed_bid: 1e8, waiting: 1e8, serving: 2e10, stopped: 1e8 },
  switches: { patienceMs: 1e8 },
};

export { endPhase } from "../../../evals/arena/testing/play.ts";
