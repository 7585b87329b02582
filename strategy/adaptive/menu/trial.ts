import { mean, sum } from "es-toolkit";
import { sampleCorrelation, variance } from "simple-statistics";
import type { Policy, Scored } from "./policy.ts";

export const TRIALS: readonly NonNullable<Policy["trial"]>[] = [
  { share: 0.08, factor: 0.5 },
  { share: 0.2, factor: 0.5 },
  { share: 0.12, factor: 0.28 },
  { share: 0.28, factor: 0.28 },
  { share: 0.3, factor: 1.6 },
];

/**
 * The share of our doubt about the best price that a trial should clear up. What it shows is how orders
 * split between the two prices. That helps as far as it tells the scenarios' `favourites` apart, and rises above chance.
 */
export function lessonOf({ policy, outcomes }: Scored, favourites: readonly number[]): number {
  const bands = policy.selection.grades.length;
  const splits = outcomes.map(({ orders, shares }) => {
    const tried = sum(shares.slice(bands, 2 * bands));
    // On the scale of this angle, chance blurs every split by the same amount.
    return { angle: 2 * Math.asin(Math.sqrt(Math.min(1, tried))), orders };
  });
  const angles = splits.map(({ angle }) => angle);
  const signal = variance(angles) * Math.exp(mean(splits.map(({ orders }) => Math.log1p(orders))));
  return (sampleCorrelation(angles, favourites.map(Math.log)) ** 2 * signal) / (1 + signal) || 0;
}
