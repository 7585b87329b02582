import { range, sortBy, sumBy } from "es-toolkit";
import { mean, quantile } from "simple-statistics";
import { MOST_TURNS_LEARNED } from "../../../strategy/learner.ts";
import type { Estimate } from "../../../strategy/plan.ts";
import type { TurnRecord } from "../../../strategy/strategy.ts";
import { workerScript } from "../../../tools/worker-script.ts";
import type { PastGame } from "../../past/past-game.ts";
import { openPool, type Pool, type PoolOptions } from "../../pool.ts";
import { expectedProfitOf } from "../../tournament/result.ts";
import { ERROR_RATE, type Verdict, verdictOf } from "../sequential.ts";
import { type Sources, sourcesOf, totalSources } from "../sources.ts";
import { type TurnEstimate, type TurnInput, WORLDS } from "./turn.ts";
import type { TurnJob } from "./turn.worker.ts";

/** Each range should hold, 19 times in 20, what would really have been earned. */
export interface Profits {
  readonly a: Estimate;
  readonly b: Estimate;
  /** B's less A's. */
  readonly difference: Estimate;
}

export interface TurnProfits extends Profits {
  readonly game: number;
  readonly turn: number;
  /** The recorded seat's takings less its bill at auction, where both are known. */
  readonly observed: number | null;
}

export interface RecordedComparison extends Profits {
  readonly verdict: Verdict;
  readonly sources: Sources;
  readonly turns: readonly TurnProfits[];
}

export type TurnOfGame = TurnInput & { readonly game: number };

export function openTurnPool(options: PoolOptions): Pool<TurnJob, TurnEstimate> {
  return openPool(workerScript(import.meta.url, "turn"), options);
}

export function turnsOf(games: readonly PastGame[], seed: number): TurnOfGame[] {
  return games.flatMap(({ catalog, turns, seed: strategy }, index) =>
    turns.map((turn) => ({
      game: index + 1,
      catalog,
      turn,
      records: turns
        .map(({ record }) => record)
        .filter((one) => Math.abs(one.turn - turn.record.turn) <= MOST_TURNS_LEARNED),
      seeds: { strategy, worlds: seed },
    })),
  );
}

/**
 * Adds up turns. What the worlds get wrong in one turn they get wrong in all, so they are matched by rank. The
 * customers' luck stays independent.
 */
function totalOf(turns: readonly TurnEstimate[], weights: readonly [number, number]): Estimate {
  const ranked = turns.map((worlds) =>
    sortBy(worlds, [([a, b]) => weights[0] * a.promise + weights[1] * b.promise]),
  );
  const totals = range(WORLDS).map((rank) =>
    sumBy(ranked, (worlds) =>
      sumBy(worlds[rank] ?? [], (service, side) => (weights[side] ?? 0) * expectedProfitOf(service)),
    ),
  );
  const [low, high] = quantile(totals, [ERROR_RATE / 2, 1 - ERROR_RATE / 2]) as [number, number];
  return { low: Math.round(low) || 0, mid: Math.round(mean(totals)) || 0, high: Math.round(high) || 0 };
}

function profitsOf(turns: readonly TurnEstimate[]): Profits {
  return { a: totalOf(turns, [1, 0]), b: totalOf(turns, [0, 1]), difference: totalOf(turns, [-1, 1]) };
}

function observedIn({ restaurants, bids, ourId }: TurnRecord): number | null {
  const revenue = restaurants.find(({ id }) => id === ourId)?.revenue ?? null;
  const bill = sumBy(bids, (bid) =>
    bid.restaurantId === ourId && bid.status === "COMPLETED" ? bid.quantity * bid.priceForEach : 0,
  );
  return revenue === null || bids.length === 0 ? null : revenue - bill;
}

/** `estimates` are those of the first so many of `turns`. */
export function summariseRecorded(
  turns: readonly TurnOfGame[],
  estimates: readonly TurnEstimate[],
): RecordedComparison {
  const total = profitsOf(estimates);
  return {
    verdict: verdictOf(total.difference),
    ...total,
    sources: totalSources(
      estimates.flat().map(([a, b]) => sourcesOf(a, b)),
      WORLDS,
    ),
    turns: estimates.map((estimate, index) => {
      const { game, turn } = turns[index] as TurnOfGame;
      return { game, turn: turn.record.turn, observed: observedIn(turn.record), ...profitsOf([estimate]) };
    }),
  };
}
