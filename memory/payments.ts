import { sumBy } from "es-toolkit";
import type { ServiceState } from "./service.ts";
import type { Ledger, TurnSummary } from "./tables/operating.ts";

export function emptyLedger(
  turnId: number,
  strategy: string,
  openingBalance: number,
  plan: Ledger["plan"],
): Ledger {
  const nothingYet = {
    isLate: null,
    bids: null,
    won: null,
    finalPlan: null,
    auctionCost: 0,
    marketCost: 0,
    marketIncome: 0,
  };
  return { turnId, strategy, openingBalance, plan, ...nothingYet, marketUnits: {} };
}

/** A turn's part in the game's profit. Unlike `margin`, it is there for each of the turns that an outage ran together. */
export function bookedProfit({ revenue, cost, unexplained, margin }: TurnSummary): number {
  return margin ?? revenue - (cost ?? 0) + (unexplained ?? 0);
}

/** What customers have paid so far, going by the balance. */
export function takings(ledger: Ledger, balance: number): number {
  return balance - ledger.openingBalance + ledger.auctionCost + ledger.marketCost - ledger.marketIncome;
}

/**
 * A tool's success does not prove payment; the balance does. Marks the plates served since the last check
 * as paid or not, where the sum leaves only one reading. Returns what is still unexplained.
 */
export function checkPayments(service: ServiceState, ledger: Ledger, balance: number): number {
  const served = service.tickets.filter(({ outcome, paid }) => outcome === "served" && paid !== false);
  const unchecked = served.filter(({ paid }) => paid === null);
  const missing = sumBy(served, ({ price }) => price ?? 0) - takings(ledger, balance);
  const samePrice = unchecked.filter(({ price }) => price === missing);
  const unpaid =
    missing === 0
      ? []
      : missing === sumBy(unchecked, ({ price }) => price ?? 0)
        ? unchecked
        : samePrice.length === 1 && samePrice;
  if (!unpaid) return missing;
  for (const ticket of unchecked) service.updateTicket(ticket, { paid: !unpaid.includes(ticket) });
  return 0;
}
