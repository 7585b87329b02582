import { sumBy } from "es-toolkit";
import type { Distribution } from "./distribution.ts";

/** One restaurant's turn: its orders where those are known, and otherwise its revenue in dishes of its mean price. */
export interface Outcome {
  readonly restaurant: number;
  readonly of: "orders" | "revenue";
  readonly dishes: number;
  readonly seen: number;
}

type Baseline = (next: Omit<Outcome, "seen">, past: readonly Outcome[]) => Distribution;

/** Stands for the past before there is one, so that no mean is 0. */
const FIRST_GUESS = { seen: 3, dishes: 15 };
/** Geometric, which assumes the least of a count with a known mean. Revenue is often 0, so it is wider still. */
const DISPERSION = { orders: 1, revenue: 0.4 };

const around = (mean: number, { of }: Pick<Outcome, "of">): Distribution => ({
  means: [mean],
  dispersion: DISPERSION[of],
  zeroInflation: 0,
});
const totalOf = (past: readonly Outcome[], field: "seen" | "dishes"): number =>
  FIRST_GUESS[field] + sumBy(past, (outcome) => outcome[field]);
const meanOf = (past: readonly Outcome[]): number => totalOf(past, "seen") / (past.length + 1);

/** Simple forecasts from the game's earlier outcomes of the same kind. */
export const BASELINES: Record<string, Baseline> = {
  "mean so far": (next, past) => around(meanOf(past), next),
  "mean for each dish": (next, past) =>
    around((next.dishes * totalOf(past, "seen")) / totalOf(past, "dishes"), next),
  "same as last time": (next, past) => {
    const last = past.findLast(({ restaurant }) => restaurant === next.restaurant);
    return around(last ? last.seen + 0.5 : meanOf(past), next);
  },
};
