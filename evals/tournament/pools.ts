import { workerScript } from "../../tools/worker-script.ts";
import { openPool, type Pool, type PoolOptions } from "../pool.ts";
import type { GameJob, Played } from "./game.worker.ts";
import type { MatchJob } from "./match.worker.ts";
import type { Series } from "./series.ts";
import type { Match } from "./tournament.ts";

export function openMatchPool(options: PoolOptions): Pool<MatchJob, Match> {
  return openPool(workerScript(import.meta.url, "match"), options);
}

export type GamePool = Pool<GameJob, Played>;

export function openGamePool(options: PoolOptions): GamePool {
  return openPool(workerScript(import.meta.url, "game"), options);
}

export type Pair = readonly [Played, Played];

/** Plays each pair of strategies through the game with its index. */
export async function* playPairs(
  pool: Pick<GamePool, "map">,
  series: Series,
  pairs: readonly { index: number; strategies: readonly [string, string] }[],
): AsyncGenerator<Pair> {
  const jobs = pairs.flatMap(({ index, strategies }) =>
    strategies.map((strategy) => ({ series, index, strategy })),
  );
  let first: Played | undefined;
  for await (const played of pool.map(jobs)) {
    if (first) yield [first, played];
    first = first ? undefined : played;
  }
}
