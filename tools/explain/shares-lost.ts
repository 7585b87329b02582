import { clamp, sumBy } from "es-toolkit";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import type { Plan } from "../../strategy/plan.ts";

/** From this share of the planned profit up, an auction counts as lost, and a menu as cut. */
export const SERIOUS_SHARE = 0.25;

/** The shares of the planned profit that were gone before service began. At most one is above 0. */
export interface SharesLost {
  /** With the units that the auction did not give us. */
  readonly auction: number;
  /** With dishes or prices that never reached the menu, though the auction gave us all that we bid for. */
  readonly menu: number;
}

export const NOTHING_LOST: SharesLost = { auction: 0, menu: 0 };

export function sharesLost({ plan, finalPlan, bids, won, isLate }: Ledger): SharesLost {
  if (!won || isLate) return NOTHING_LOST;
  const [asked, got] = [totalUnits(basketUnits(bids ?? plan.bids)), totalUnits(won)];
  const fall = finalPlan && fallBetween(plan, finalPlan);
  if (got < asked) return { auction: fall === null || got === 0 ? 1 - got / asked : fall, menu: 0 };
  // A strategy may trim its menu a little as it sees fit, and a lower estimate of the same menu is no cut.
  const cut = finalPlan ? menuCut(plan, finalPlan) : 0;
  return { auction: 0, menu: cut >= SERIOUS_SHARE ? cut : 0 };
}

/** The share of the planned sales that went with dropped dishes and lower prices. */
function menuCut(before: Plan, after: Plan): number {
  const prices = new Map(after.menu.map(({ name, price }) => [name, price]));
  const planned = sumBy(before.menu, (dish) => dish.expectedOrders * dish.price);
  const kept = sumBy(before.menu, (dish) => dish.expectedOrders * (prices.get(dish.name) ?? 0));
  return planned > 0 ? clamp(1 - kept / planned, 0, 1) : 0;
}

/** A strategy need not estimate again after the auction, so the dishes that it had to drop count too. */
function fallBetween(before: Plan, after: Plan): number {
  const sales = ({ menu }: Plan): number => sumBy(menu, (dish) => dish.expectedOrders * dish.price);
  const profit = ({ expected }: Plan): number => expected.profit.mid;
  const kept = [sales, profit].map((of) => (of(before) > 0 ? of(after) / of(before) : 1));
  return clamp(1 - Math.min(...kept), 0, 1);
}
