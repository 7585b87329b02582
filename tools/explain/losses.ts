import { clamp, groupBy, meanBy, sumBy } from "es-toolkit";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import type { Ledger, Ticket } from "../../memory/tables/operating.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { StoredTurn } from "./stored-turn.ts";

export interface Loss {
  readonly cause: string;
  readonly count: number;
  /** An estimate, and null where nothing shows what it was. */
  readonly cost: number | null;
}

/** What a settled turn lost, the dearest first. */
export function lossesOf({ ledger, summary, tickets }: StoredTurn): Loss[] {
  if (!ledger || !summary) return [];
  const planned = Math.max(0, ledger.plan.expected.profit.mid);
  const auction = auctionShareLost(ledger);
  const { analysis, ingredientsWasted } = summary;
  return totalLosses([
    { cause: "Lost auctions", count: auction > 0 ? 1 : 0, cost: auction * planned },
    ...tickets
      .filter(({ outcome }) => outcome !== "served")
      .map((ticket) => ({ cause: "Customers not served", count: 1, cost: worthOf(ticket, ledger) })),
    { cause: "Turns with unpaid plates", count: analysis.unpaid > 0 ? 1 : 0, cost: analysis.unpaid },
    { cause: "Units left over", count: ingredientsWasted ?? 0, cost: analysis.wasteCost },
  ]);
}

/** One line for each cause that occurred, the dearest first. */
export function totalLosses(losses: readonly Loss[]): Loss[] {
  const occurred = losses.filter(({ count }) => count > 0);
  return Object.entries(groupBy(occurred, ({ cause }) => cause))
    .map(([cause, own]) => ({
      cause,
      count: sumBy(own, ({ count }) => count),
      cost: own.every(({ cost }) => cost === null) ? null : Math.round(sumBy(own, ({ cost }) => cost ?? 0)),
    }))
    .sort((a, b) => (b.cost ?? Infinity) - (a.cost ?? Infinity) || b.count - a.count);
}

/** The share of the plan's profit that went with the units which the auction did not give us. */
export function auctionShareLost({ plan, finalPlan, bids, won }: Ledger): number {
  const [asked, got] = [totalUnits(basketUnits(bids ?? plan.bids)), totalUnits(won ?? {})];
  if (got >= asked) return 0;
  if (!finalPlan || got === 0) return 1 - got / asked;
  // A strategy need not estimate again after the auction, so the dishes that it had to drop count too.
  const sales = ({ menu }: Plan): number => sumBy(menu, (dish) => dish.expectedOrders * dish.price);
  const profit = ({ expected }: Plan): number => expected.profit.mid;
  const kept = [sales, profit].map((of) => (of(plan) > 0 ? of(finalPlan) / of(plan) : 1));
  return clamp(1 - Math.min(...kept), 0, 1);
}

/** The menu price of the dish that was ordered, or the mean one where the order was never read. */
export function worthOf({ price, interpretedDish }: Ticket, ledger: Ledger | undefined): number | null {
  const { menu = [] } = (ledger?.finalPlan?.menu.length ? ledger.finalPlan : ledger?.plan) ?? {};
  const listed = price ?? menu.find(({ name }) => name === interpretedDish)?.price;
  return listed ?? (menu.length > 0 ? Math.round(meanBy(menu, (dish) => dish.price)) : null);
}
