import { groupBy, uniq } from "es-toolkit";
import type { RowOf } from "../../memory/tables/tables.ts";
import type { StoredGame } from "../../tools/memory/archive.ts";

/** The pace of the race, and the reasons for it, are judged over this many turns. */
export const RECENT_TURNS = 5;

type Ranking = RowOf<"intel_rankings">;

export interface Race {
  /** The turns that have standings, oldest first. */
  readonly turns: readonly number[];
  /** In the order of the last standings. */
  readonly runners: readonly Runner[];
  readonly us: Ranking;
  /** The leader, or the runner-up when we lead. */
  readonly rival: Ranking;
  /** What we have lately gained on that rival in a turn. */
  readonly gain: number | null;
}

export interface Runner extends Ranking {
  /** One for each of `turns`. */
  readonly balances: readonly (number | null)[];
}

/** The standings after these turns; null until one of them has ended with a rival in it. */
export function raceOf({ tables, restaurantId }: StoredGame, settled: readonly number[]): Race | null {
  const isSettled = new Set(settled);
  const rankings = tables.intel_rankings
    .find({}, { orderBy: "turnId" })
    .filter(({ turnId }) => isSettled.has(turnId));
  const turns = uniq(rankings.map(({ turnId }) => turnId));
  const histories = groupBy(rankings, (row) => row.restaurantId);
  const last = rankings.filter(({ turnId }) => turnId === turns.at(-1)).sort((a, b) => a.rank - b.rank);
  const us = last.find((row) => row.restaurantId === restaurantId);
  const rival = last.find((row) => row !== us);
  if (!us || !rival) return null;

  const balanceOf = ({ restaurantId }: Ranking, turn: number): number | null =>
    histories[restaurantId]?.find(({ turnId }) => turnId === turn)?.balance ?? null;
  const since = turns.at(-1 - RECENT_TURNS) ?? turns[0] ?? us.turnId;
  const [ours, theirs] = [balanceOf(us, since), balanceOf(rival, since)];
  // Turn ids can skip, so the turns are counted.
  const played = settled.indexOf(us.turnId) - settled.indexOf(since);
  const gain =
    played === 0 || ours === null || theirs === null
      ? null
      : (us.balance - ours - (rival.balance - theirs)) / played;
  const runners = last.map((row) => ({ ...row, balances: turns.map((turn) => balanceOf(row, turn)) }));
  return { turns, runners, us, rival, gain };
}
