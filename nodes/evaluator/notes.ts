import type { TurnSummary } from "../../memory/tables/operating.ts";
import { NO_NUDGE, type Nudge, type Plan } from "../../strategy/plan.ts";

export type Figures = Omit<TurnSummary, "notes" | "nudge">;

/** The size of one recommendation. Small, so that even a model that is always wrong costs next to nothing. */
export const STEP: Nudge = { price: 0.01, stock: 0.03 };

export function notesByRule(figures: Figures, expected: Plan["expected"]): string {
  const { margin, dishesServed, dishesFailed, ingredientsWasted, analysis } = figures;
  const { auction, dishes, neverOrdered, wasteCost, lostForStock, unpaid, intolerancesLearned } = analysis;
  const range = ({ low, mid, high }: Plan["expected"]["profit"]): string =>
    `${Math.round(mid)} (${Math.round(low)} to ${Math.round(high)})`;
  return [
    `Profit ${margin}; the plan expected ${range(expected.profit)}.`,
    `${dishesServed + dishesFailed} orders, ${dishesServed} served; the plan expected ${range(expected.orders)}.`,
    dishes[0] &&
      `Best dish: ${dishes[0].dish}, with a margin of ${dishes[0].margin}. ${neverOrdered} had no order.`,
    `The auction gave ${auction.unitsWon} of ${auction.unitsAsked} units for ${auction.cost}.`,
    `${ingredientsWasted} units were wasted, worth ${wasteCost}.`,
    lostForStock > 0 && `Orders lost for lack of stock: ${lostForStock}.`,
    unpaid > 0 && `Plates worth ${unpaid} went unpaid.`,
    intolerancesLearned > 0 && `Intolerances learned: ${intolerancesLearned}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** More stock after orders were lost with a full basket; less after a turn that waste turned into a loss. */
export function nudgeByRule({ analysis, margin }: Figures): Nudge {
  const { lostForStock, auction, wasteCost } = analysis;
  if (lostForStock > 0 && auction.unitsWon >= auction.unitsAsked)
    return { ...NO_NUDGE, stock: 1 + STEP.stock };
  if (lostForStock === 0 && margin < 0 && wasteCost > 0) return { ...NO_NUDGE, stock: 1 - STEP.stock };
  return NO_NUDGE;
}
