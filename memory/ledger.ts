import { orderBy } from "es-toolkit";
import { type Stock, totalUnits } from "../game/stock.ts";
import type { Bid } from "../game/tools.ts";
import type { Ledger } from "./tables/operating.ts";
import type { Tables } from "./tables/tables.ts";

export function emptyLedger(
  start: Pick<Ledger, "turnId" | "strategy" | "openingBalance" | "plan" | "isLate">,
): Ledger {
  const spending = { auctionCost: 0, marketCost: 0, marketIncome: 0, marketUnits: {} };
  return { ...start, bids: null, won: null, finalPlan: null, ...spending };
}

/** The turns up to `last` that have a ledger and come after every summary, oldest first. */
export function unclosedTurns({ turn_books, turn_summary }: Tables, last: number): number[] {
  const closed = turn_summary.distinct("turnId").at(-1) ?? -Infinity;
  return turn_books.distinct("turnId").filter((turn) => turn > closed && turn <= last);
}

/** Drops what was stored of a turn's end, so that the Evaluator works it out again. */
export function reopenBooks(tables: Tables, turnId: number): void {
  tables.atomically(() => {
    tables.turn_summary.remove({ turnId });
    tables.intel_rankings.remove({ turnId });
    tables.intel_restaurant_snapshots.remove({ turnId, stage: "closing" });
    tables.notices.remove({ turnId, kind: "unexplained_money" });
  });
}

/** Each unit costs its own bid, and the higher bid is filled first. Undefined if the bids did not ask for all of `won`. */
export function billFor(bids: readonly Bid[], won: Stock): number | undefined {
  const left = { ...won };
  let bill = 0;
  for (const { ingredient, bid, quantity } of orderBy(bids, ["bid"], ["desc"])) {
    const units = Math.min(quantity, left[ingredient] ?? 0);
    left[ingredient] = (left[ingredient] ?? 0) - units;
    bill += units * bid;
  }
  return totalUnits(left) === 0 ? bill : undefined;
}

/**
 * After a gap, only a bid tells the phases before the auction from the one after it. With none, the plan may have
 * come too late, and the balances that were read with it may already lack everyone's bill, so they are dropped.
 */
export function withKnownTiming(tables: Tables, ledger: Ledger): Ledger {
  if (ledger.isLate !== null) return ledger;
  const isLate = ledger.bids === null && ledger.auctionCost === 0;
  if (isLate) tables.intel_restaurant_snapshots.remove({ turnId: ledger.turnId, stage: "opening" });
  return { ...ledger, isLate };
}
