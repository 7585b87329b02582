import { groupBy, mapValues, meanBy, range, zip } from "es-toolkit";
import type { Estimate } from "../../strategy/plan.ts";
import { type GamePool, type Pair, playPairs } from "../tournament/pools.ts";
import { expectedProfitOf, type TurnResult } from "../tournament/result.ts";
import type { Series } from "../tournament/series.ts";
import { type Look, meanInterval, planLooks, shareInterval, type Verdict, verdictOf } from "./sequential.ts";
import { type Sources, sourcesOf, totalSources } from "./sources.ts";

export interface Side {
  readonly strategy: string;
  readonly profit: number;
  readonly firstPlaces: number;
}

/** Every difference is B's figure less A's, for one game. */
export interface Comparison {
  readonly verdict: Verdict;
  readonly difference: Estimate;
  /** In the share of games won. */
  readonly firstPlaces: Estimate;
  readonly a: Side;
  readonly b: Side;
  /** Each was played once by each strategy. */
  readonly games: number;
  readonly stopped: "clear" | "identical" | "budget" | "interrupted";
  readonly sources: Sources;
  readonly byFamily: Readonly<Record<string, number>>;
  readonly byTurn: readonly number[];
}

const gainIn = ([a, b]: Pair): number => b.result.expectedProfit - a.result.expectedProfit;

function differenceAt(pairs: readonly Pair[], { alpha }: Look): Estimate {
  const samples = pairs.map((pair) => ({ family: pair[0].family, value: gainIn(pair) }));
  return mapValues(meanInterval(samples, alpha), (value) => Math.round(value) || 0);
}

function stopAt(pairs: readonly Pair[], look: Look): Comparison["stopped"] | undefined {
  if (verdictOf(differenceAt(pairs, look)) !== "unclear") return "clear";
  return pairs.every((pair) => gainIn(pair) === 0) ? "identical" : undefined;
}

function report(
  strategies: readonly [string, string],
  pairs: readonly Pair[],
  look: Look,
  stopped: Comparison["stopped"],
): Comparison {
  const won = (pair: Pair, side: 0 | 1): number => Number(pair[side].result.place === 1);
  const sideOf = (side: 0 | 1): Side => ({
    strategy: strategies[side],
    profit: Math.round(meanBy(pairs, (pair) => pair[side].result.expectedProfit)),
    firstPlaces: pairs.filter((pair) => won(pair, side)).length,
  });
  const turns = pairs.map(([a, b]) => zip(a.turns, b.turns));
  const gainInTurn = ([a, b]: [TurnResult, TurnResult]): number => expectedProfitOf(b) - expectedProfitOf(a);
  const difference = differenceAt(pairs, look);
  return {
    verdict: verdictOf(difference),
    difference,
    firstPlaces: shareInterval(
      pairs.map((pair) => won(pair, 1) - won(pair, 0)),
      look.alpha,
    ),
    a: sideOf(0),
    b: sideOf(1),
    games: pairs.length,
    stopped,
    sources: totalSources(
      turns.flat().map(([a, b]) => sourcesOf(a, b)),
      pairs.length,
    ),
    byFamily: mapValues(
      groupBy(pairs, ([a]) => a.family),
      (games) => Math.round(meanBy(games, gainIn)),
    ),
    byTurn: zip(...turns).map((games) => Math.round(meanBy(games, gainInTurn))),
  };
}

export interface CompareOptions {
  readonly series: Series;
  readonly strategies: readonly [string, string];
  /** The most games to play. */
  readonly budget: number;
  readonly onGame?: () => void;
}

/** Plays both strategies through the same games until the answer is clear. Fewer than two games give no answer. */
export async function compare(
  pool: Pick<GamePool, "map">,
  { series, strategies, budget, onGame }: CompareOptions,
): Promise<Comparison | undefined> {
  const looks = planLooks(series.families.length, budget);
  const pairs: Pair[] = [];
  for await (const pair of playPairs(
    pool,
    series,
    range(budget).map((index) => ({ index, strategies })),
  )) {
    pairs.push(pair);
    onGame?.();
    const look = looks.find(({ games }) => games === pairs.length);
    const stopped = look && stopAt(pairs, look);
    if (stopped) return report(strategies, pairs, look, stopped);
  }
  // An interruption does not depend on the results, so it takes the place of the last look.
  const stopped = pairs.length < budget ? "interrupted" : "budget";
  return pairs.length < 2 ? undefined : report(strategies, pairs, looks.at(-1) as Look, stopped);
}
