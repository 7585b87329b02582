import { clamp, meanBy } from "es-toolkit";
import { type Limits, priceRange } from "../../../game/limits.ts";
import { normalBelow } from "../../estimate.ts";
import type { PriceBand } from "../demand/price-bands.ts";
import { meanSurge, type Outcome, type Scenario } from "./scenarios.ts";
import type { Selection } from "./selections.ts";

/** A menu in a few numbers. A dish costs `level × exp(tilt × grade)`, within the limits. */
export interface Policy {
  readonly selection: Selection;
  readonly level: number;
  readonly tilt: number;
  /** Whether one dish stands at the lowest price, in case that is what draws customers. */
  readonly hasLossLeader: boolean;
  /** A share of the dishes stands at a multiple of its price, to learn what price does. */
  readonly trial?: { readonly share: number; readonly factor: number };
}

export interface Scored {
  readonly policy: Policy;
  /** By scenario, like the others. */
  readonly outcomes: readonly Outcome[];
  readonly profits: readonly number[];
  /** Profit less what the threats take. */
  readonly values: readonly number[];
}

export function priceAt({ level, tilt }: Policy, grade: number, limits: Limits, factor = 1): number {
  const [lowest, highest] = priceRange(limits);
  return clamp(Math.min(highest, level * Math.exp(tilt * grade)) * factor, lowest, highest);
}

/** The usual dishes come first, then as many bands of those on trial, and the loss leader last. */
function bandsOf(policy: Policy, limits: Limits): PriceBand[] {
  const { selection, trial, hasLossLeader } = policy;
  const others = 1 - Number(hasLossLeader) / selection.recipes.length;
  const part = (share: number, factor: number): PriceBand[] =>
    selection.grades.map(({ count, grade }) => ({
      count: count * others * share,
      price: priceAt(policy, grade, limits, factor),
      grade,
    }));
  return [
    ...part(1 - (trial?.share ?? 0), 1),
    ...(trial ? part(trial.share, trial.factor) : []),
    ...(hasLossLeader ? [{ count: 1, price: priceAt(policy, 0, limits, 0), grade: 0 }] : []),
  ];
}

/** The standard deviations above the median that a chance this small lies at, roughly. */
const tailAt = (chance: number): number => 0.5 * Math.log((1 - chance) / chance);

/** What a policy makes in each scenario, with the stock that suits it and that the budget can pay for. */
export function scoreOf(
  policy: Policy,
  scenarios: readonly Scenario[],
  budget: number,
  limits: Limits,
): Scored {
  const bands = bandsOf(policy, limits);
  const outcomes = scenarios.map((scenario) => scenario.outcome(bands));
  const logs = outcomes.map(({ orders }) => Math.log(orders + 0.01));
  const middle = meanBy(logs, (log) => log);
  const doubt = meanBy(logs, (log) => Math.max(0, log - middle) ** 2 * 2);
  const spread = Math.sqrt(doubt + meanBy(scenarios, ({ swing }) => swing ** 2) + 1 / (1 + Math.exp(middle)));
  const { costing } = policy.selection;
  const costShare = clamp(costing.perOrder / meanBy(outcomes, ({ meanPrice }) => meanPrice), 0.005, 0.9);
  const rush = Math.min(costing.capacity(budget, limits), Math.exp(middle + spread * tailAt(costShare)));
  const bill = costing.bill(rush);

  const profits: number[] = [];
  const values = scenarios.map((scenario, i) => {
    const { orders, meanPrice, threatRevenue, copiers } = outcomes[i] as Outcome;
    // The mean of the lesser of a log-normal demand and the rush.
    const z = (Math.log(rush) - (logs[i] as number)) / scenario.swing;
    const wanted = orders * meanSurge(scenario);
    const served = wanted * normalBelow(z - scenario.swing) + rush * normalBelow(-z);
    const profit = served * meanPrice - bill;
    profits.push(profit);
    return profit - threatRevenue * meanSurge(scenario) + copiers * (wanted * meanPrice - profit);
  });
  return { policy, outcomes, profits, values };
}
