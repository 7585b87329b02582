import { workerScript } from "../../tools/worker-script.ts";
import { openPool, type PoolOptions } from "../pool.ts";
import type { Job, Verdict } from "./simulate.ts";

/** Plays the games on every core, and gives their verdicts in order. */
export async function* simulateAll(jobs: readonly Job[], options: PoolOptions): AsyncGenerator<Verdict> {
  const pool = openPool<Job, Verdict>(workerScript(import.meta.url, "faults"), options);
  try {
    yield* pool.map(jobs);
  } finally {
    await pool.close();
  }
}
