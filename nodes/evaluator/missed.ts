import { clamp, difference, range, union, uniq } from "es-toolkit";
import { TURN_GRANT, TURNS_ON_RECORD } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import type { MissedCause } from "../../memory/causes.ts";
import { limitsAt } from "../../memory/limits.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import { isOnRecord, type Readers, readBids } from "./records.ts";

/** No outage books more turns than this, whatever the ids and the balance say. */
const MAX_MISSED = 1000;

/** Ids that have no ledger of ours, and what the balance gained while they went by. */
interface Gap {
  readonly first: number;
  readonly last: number;
  readonly gained: number;
  /** We saw the last one end. */
  readonly isLastSeen: boolean;
}

/**
 * The ids that were turns, oldest first. The server may skip ids, and only a turn brings a grant, so the balance
 * counts them and the bid history names the latest. Where that leaves a choice, the later ids are taken.
 */
export async function missedTurns(
  { first, last, gained, isLastSeen }: Gap,
  readers: Readers,
): Promise<number[]> {
  const ids = idsBetween(first, last);
  const grants = clamp(Math.round(gained / TURN_GRANT), 0, ids.length);
  if (grants === ids.length) return ids;

  const { played, unplayed } = await checkHistory(ids, readers);
  const certain = union(played, isLastSeen ? [last] : []);
  // A fee or a changed grant spoils the count. A short gap is then taken to have skipped only the ids with no bids.
  const isCounted = gained % TURN_GRANT === 0 && grants >= certain.length;
  const isShort = ids.length <= 2 * grants + TURNS_ON_RECORD + 1;
  const count = Math.max(grants, certain.length, !isCounted && isShort ? ids.length - unplayed.length : 0);
  const likeliest = uniq([...certain, ...difference(ids, unplayed).reverse(), ...unplayed]);
  return likeliest.slice(0, count).sort((a, b) => a - b);
}

export function idsBetween(first: number, last: number): number[] {
  return range(Math.max(first, last - MAX_MISSED + 1), Math.max(first, last + 1));
}

/** Of the ids that the server still shows, those in which somebody bid, and those in which nobody did. */
export async function checkHistory(
  ids: readonly number[],
  readers: Readers,
): Promise<Record<"played" | "unplayed", number[]>> {
  const found = { played: [] as number[], unplayed: [] as number[] };
  for (const turn of ids.filter((id) => isOnRecord(readers.memory, id))) {
    const bids = await readBids(turn, readers);
    if (bids) found[bids.length > 0 ? "played" : "unplayed"].push(turn);
  }
  return found;
}

/** Why we were absent at some time after the turn `since`, which is the last one that we are known to have played. */
export function absenceSince({ resumedFrom }: GameMemory, since: number | undefined): MissedCause {
  if (since === undefined) return "late_start";
  return resumedFrom !== null && resumedFrom >= since ? "down" : "cut_off";
}

/** For a turn that has a ledger. A lost auction or a choice not to play is no miss. */
export function causeOfMiss(memory: GameMemory, ledger: Ledger): MissedCause | null {
  const { tables, ourId } = memory;
  const { turnId, isLate, plan, bids, won, finalPlan } = ledger;
  if (tables.plates.count({ turnId }) > 0) return null;
  const isRefused = tables.tool_calls.find({ turnId, status: "refused" }).some(({ isProbe }) => !isProbe);
  const cause = isRefused ? "refused" : absenceSince(memory, turnId);
  const hasNoStock = won !== null && totalUnits(won) === 0;

  if (!bids && hasNoStock) {
    if (limitsAt(tables, turnId).orders.limits.isBiddingPaused) return null;
    if (isLate)
      return absenceSince(
        memory,
        tables.turn_books.distinct("turnId").findLast((id) => id < turnId),
      );
    return plan.bids.length > 0 || isRefused ? cause : null;
  }
  if (hasNoStock || (finalPlan?.menu.length === 0 && !isRefused)) return null;
  const [us] = tables.intel_restaurant_snapshots.find({ turnId, stage: "service", restaurantId: ourId });
  if (!us) return absenceSince(memory, turnId);
  return us.isOpen && us.menuSize > 0 ? null : cause;
}
