import { z } from "zod";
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

export const Move = z.enum(["lower", "keep", "raise"]);
type Move = z.infer<typeof Move>;
type Lever = keyof Nudge;

/** Waste below this share of revenue is cheap insurance against a lost sale. */
const DEAR_WASTE = 0.1;
/** A profit above this share of the expected one is within a turn's usual luck. */
const POOR_TURN = 0.8;

/** For each move, what in the figures speaks against it. */
function objectionsOf(figures: Figures): Record<Lever, Record<Exclude<Move, "keep">, string | false>> {
  const { margin, expectedMargin, revenue, analysis } = figures;
  const ranOut = analysis.lostForStock > 0 && "stock ran out";
  const isWasteDear = analysis.wasteCost > DEAR_WASTE * revenue;
  return {
    price: {
      lower: ranOut || (margin >= POOR_TURN * expectedMargin && "profit was near the plan's or above"),
      raise: !ranOut && margin < expectedMargin && "profit fell short of the plan's",
    },
    stock: {
      lower: ranOut || (!isWasteDear && "waste cost little"),
      raise: !ranOut && isWasteDear && "waste was dear, and nothing ran out",
    },
  };
}

/** A model's moves, less those that the figures contradict. Where it makes none, the rules' nudge stands. */
export function weigh(moves: Record<Lever, Move>, figures: Figures): { nudge: Nudge; rulings: string[] } {
  const nudge = { ...nudgeByRule(figures) };
  const rulings: string[] = [];
  for (const lever of ["price", "stock"] as const) {
    const move = moves[lever];
    if (move === "keep") continue;
    const objection = objectionsOf(figures)[lever][move];
    if (!objection) nudge[lever] = 1 + (move === "raise" ? STEP[lever] : -STEP[lever]);
    rulings.push(`Its advice to ${move} the ${lever} is ${objection ? `vetoed: ${objection}` : "taken"}.`);
  }
  return { nudge, rulings };
}
