import { sumBy } from "es-toolkit";
import type { Pass } from "./pass.ts";
import type { Books } from "./tables/operating.ts";

export function emptyBooks(
  turnId: number,
  strategy: string,
  openingBalance: number,
  plan: Books["plan"],
): Books {
  const nothingYet = {
    bids: null,
    won: null,
    finalPlan: null,
    auctionCost: 0,
    marketCost: 0,
    marketIncome: 0,
  };
  return { turnId, strategy, openingBalance, plan, ...nothingYet, marketUnits: {} };
}

/** What customers have paid so far, going by the balance. */
export function takings(books: Books, balance: number): number {
  return balance - books.openingBalance + books.auctionCost + books.marketCost - books.marketIncome;
}

/**
 * A tool's success does not prove payment; the balance does. Marks the plates served since the last check
 * as paid or not, where the sum leaves only one reading. Returns what is still unexplained.
 */
export function checkTill(pass: Pass, books: Books, balance: number): number {
  const served = pass.tickets.filter(({ outcome, paid }) => outcome === "served" && paid !== false);
  const unchecked = served.filter(({ paid }) => paid === null);
  const missing = sumBy(served, ({ price }) => price ?? 0) - takings(books, balance);
  const samePrice = unchecked.filter(({ price }) => price === missing);
  const unpaid =
    missing === 0
      ? []
      : missing === sumBy(unchecked, ({ price }) => price ?? 0)
        ? unchecked
        : samePrice.length === 1 && samePrice;
  if (!unpaid) return missing;
  for (const ticket of unchecked) pass.updateTicket(ticket, { paid: !unpaid.includes(ticket) });
  return 0;
}
