import { groupBy, sumBy } from "es-toolkit";
import { type Cost, type Pair, shareLost } from "./twin.ts";

/** Shares of the twins' profit that the player missed. Below zero, it made more than they did. */
export interface CostSummary {
  readonly kind: string;
  readonly games: number;
  readonly met: number;
  readonly during: number;
  readonly worstDuring: number;
  readonly after: number;
  /** The games whose later turns made less, the same or more than the twin's. */
  readonly later: { readonly less: number; readonly same: number; readonly more: number };
}

function summarise(kind: string, costs: readonly Cost[]): CostSummary {
  const pooled = (pairOf: (cost: Cost) => Pair): number =>
    shareLost({
      ours: sumBy(costs, (cost) => pairOf(cost).ours),
      twins: sumBy(costs, (cost) => pairOf(cost).twins),
    });
  const count = (sign: number): number =>
    costs.filter(({ after }) => Math.sign(after.ours - after.twins) === sign).length;
  return {
    kind,
    games: costs.length,
    met: costs.filter(({ wasMet }) => wasMet).length,
    during: pooled(({ during }) => during),
    worstDuring: Math.max(...costs.map(({ during }) => shareLost(during))),
    after: pooled(({ after }) => after),
    later: { less: count(-1), same: count(0), more: count(1) },
  };
}

/** For each kind of change, and then for all. */
export function summariseCosts(costs: readonly Cost[]): CostSummary[] {
  const kinds = Object.entries(groupBy(costs, ({ kind }) => kind)).map(([kind, some]) =>
    summarise(kind, some),
  );
  return costs.length > 0 ? [...kinds, summarise("all", costs)] : [];
}
