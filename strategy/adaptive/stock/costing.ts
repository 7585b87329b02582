import { sumBy } from "es-toolkit";
import type { Limits } from "../../../game/limits.ts";

/** Standard deviations of stock above what a rush is expected to take of an ingredient. */
const MARGIN = 2.2;
/** Portions on top of that, since the orders for a rare ingredient have a long tail. */
const SPARE = 0.8;

/** The portions to hold of an ingredient that is in `share` of the orders, for a rush of `orders`. */
export function portionsFor(share: number, orders: number): number {
  return share * orders + MARGIN * Math.sqrt(share * orders) + SPARE;
}

/** What stock costs, before it is rounded to units. */
export interface Costing {
  readonly perOrder: number;
  bill(rush: number): number;
  /** The largest rush that can be stocked. */
  capacity(budget: number, limits: Limits): number;
}

interface Line {
  readonly share: number;
  readonly cost: number;
}

/** The rush at which `a × rush + b × √rush` reaches `total`. */
function reach(total: number, a: number, b: number): number {
  return a > 0 ? ((Math.sqrt(b * b + 4 * a * total) - b) / (2 * a)) ** 2 : Infinity;
}

export function costingOf(lines: readonly Line[]): Costing {
  const terms = (some: readonly Line[]): [number, number] => [
    sumBy(some, ({ share, cost }) => cost * share),
    sumBy(some, ({ share, cost }) => cost * MARGIN * Math.sqrt(share)),
  ];
  const money = terms(lines);
  const units = terms(lines.map(({ share }) => ({ share, cost: 1 })));
  const commonest = terms([{ share: Math.max(0, ...lines.map(({ share }) => share)), cost: 1 }]);
  const spares = SPARE * sumBy(lines, ({ cost }) => cost);
  return {
    perOrder: money[0],
    bill: (rush) => money[0] * rush + money[1] * Math.sqrt(rush) + spares,
    capacity: (budget, { maxUnits, maxQuantity }) =>
      // A cap on one ingredient's units leaves it without its margin before it stops the rush.
      Math.min(reach(budget, ...money), reach(maxUnits, ...units), reach(maxQuantity, commonest[0], 0)),
  };
}
