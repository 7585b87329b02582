import { countBy, uniq } from "es-toolkit";
import { z } from "zod";
import { describeLoss, MISSED_CAUSES } from "../../memory/causes.ts";
import type { Analysis, Ticket, TurnSummary } from "../../memory/tables/operating.ts";
import { NO_NUDGE, type Nudge, type Plan } from "../../strategy/plan.ts";

export type Figures = Omit<TurnSummary, "notes" | "nudge">;

/** The size of one recommendation. Small, so that even a model that is always wrong costs next to nothing. */
export const STEP: Nudge = { price: 0.01, stock: 0.03 };

/** `expected` is the plan's from before the auction, if there was one. */
export function notesByRule(
  figures: Figures,
  expected: Plan["expected"] | undefined,
  tickets: readonly Ticket[],
): string {
  const { margin, missed, unexplained, dishesServed, dishesFailed, ingredientsWasted, analysis } = figures;
  const { auction, dishes, neverOrdered, wasteCost, unpaid, intolerancesLearned } = analysis;
  const against = (range?: Plan["expected"]["profit"]): string =>
    range
      ? `; the plan expected ${Math.round(range.mid)} (${Math.round(range.low)} to ${Math.round(range.high)}).`
      : ".";
  const lost = tickets.filter(({ outcome }) => outcome === "lost");
  const ranOut = uniq(lost.flatMap(({ missing }) => missing ?? []));
  const losses = Object.entries(countBy(lost, ({ cause }) => describeLoss({ cause, missing: ranOut })));
  const orders = dishesFailed === null ? `At least ${tickets.length}` : dishesServed + dishesFailed;
  return [
    missed && `The turn was missed: ${MISSED_CAUSES[missed]}.`,
    `Profit ${margin ?? "unknown"}${against(expected?.profit)}`,
    unexplained && `Money that nothing explains: ${unexplained}.`,
    (expected || tickets.length > 0) &&
      `${orders} orders, ${dishesServed} served${against(expected?.orders)}`,
    ...losses.map(([cause, count]) => `${count} lost: ${cause}.`),
    dishes[0] &&
      `Best dish: ${dishes[0].dish}, with a margin of ${dishes[0].margin}. ${neverOrdered} had no order.`,
    describeAuction(auction),
    ingredientsWasted && `${ingredientsWasted} units were wasted, worth ${wasteCost}.`,
    unpaid > 0 && `Plates worth ${unpaid} went unpaid.`,
    intolerancesLearned > 0 && `Intolerances learned: ${intolerancesLearned}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describeAuction({ unitsAsked, unitsWon, cost }: Analysis["auction"]): string {
  if (unitsWon === null) return "What the auction gave is unknown.";
  if (unitsAsked === 0 && unitsWon === 0) return "No bids were placed.";
  return `The auction gave ${unitsWon} of ${unitsAsked} units for ${cost}.`;
}

/** The figures that a nudge rests on. */
export type Outcome = Pick<Figures, "missed" | "revenue" | "cost" | "expectedMargin"> & {
  readonly analysis: Pick<Analysis, "auction" | "wasteCost" | "lostForStock" | "lostWhileAway">;
};

/** What a turn says about prices and stock. */
interface Evidence {
  /** Without the money that nothing explains, which no price or basket would have changed. */
  readonly profit: number;
  readonly expected: number;
  readonly revenue: number;
  readonly wasteCost: number;
  readonly ranOut: boolean;
  readonly wonAll: boolean;
}

/** A turn that a fault cut short says nothing. */
function evidenceOf({
  missed,
  revenue,
  cost,
  expectedMargin: expected,
  analysis,
}: Outcome): Evidence | undefined {
  const { auction, wasteCost, lostForStock, lostWhileAway } = analysis;
  if (missed || lostWhileAway || cost === null || expected === null || wasteCost === null) return undefined;
  const wonAll = (auction.unitsWon ?? 0) >= auction.unitsAsked;
  return { profit: revenue - cost, expected, revenue, wasteCost, ranOut: lostForStock > 0, wonAll };
}

/** More stock after orders were lost with a full basket; less after a turn that waste turned into a loss. */
export function nudgeByRule(figures: Outcome): Nudge {
  const turn = evidenceOf(figures);
  if (turn?.ranOut && turn.wonAll) return { ...NO_NUDGE, stock: 1 + STEP.stock };
  if (turn && !turn.ranOut && turn.profit < 0 && turn.wasteCost > 0)
    return { ...NO_NUDGE, stock: 1 - STEP.stock };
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
function objectionsOf(turn: Evidence): Record<Lever, Record<Exclude<Move, "keep">, string | false>> {
  const { profit, expected, revenue, wasteCost } = turn;
  const ranOut = turn.ranOut && "stock ran out";
  const isWasteDear = wasteCost > DEAR_WASTE * revenue;
  return {
    price: {
      lower: ranOut || (profit >= POOR_TURN * expected && "profit was near the plan's or above"),
      raise: !ranOut && profit < expected && "profit fell short of the plan's",
    },
    stock: {
      lower: ranOut || (!isWasteDear && "waste cost little"),
      raise: !ranOut && isWasteDear && "waste was dear, and nothing ran out",
    },
  };
}

/** A model's moves, less those that the figures contradict. Where it makes none, the rules' nudge stands. */
export function weigh(moves: Record<Lever, Move>, figures: Outcome): { nudge: Nudge; rulings: string[] } {
  const nudge = { ...nudgeByRule(figures) };
  const turn = evidenceOf(figures);
  const rulings: string[] = [];
  for (const lever of ["price", "stock"] as const) {
    const move = moves[lever];
    if (move === "keep") continue;
    const objection = turn ? objectionsOf(turn)[lever][move] : "a fault cut the turn short";
    if (!objection) nudge[lever] = 1 + (move === "raise" ? STEP[lever] : -STEP[lever]);
    rulings.push(`Its advice to ${move} the ${lever} is ${objection ? `vetoed: ${objection}` : "taken"}.`);
  }
  return { nudge, rulings };
}
