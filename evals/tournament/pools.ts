import { workerScript } from "../../tools/worker-script.ts";
import { openPool, type Pool, type PoolOptions } from "../pool.ts";
import type { MatchJob } from "./match.worker.ts";
import type { Match } from "./tournament.ts";

export function openMatchPool(options: PoolOptions): Pool<MatchJob, Match> {
  return openPool(workerScript(import.meta.url, "match"), options);
}
