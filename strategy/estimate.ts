import { mean, quantile } from "simple-statistics";
import type { Estimate } from "./plan.ts";

/** Standard deviations from the middle to either end of an estimate's range. */
const REACH = 1.645;

export function estimateOf(samples: number[]): Estimate {
  const mid = mean(samples);
  return { low: Math.min(mid, quantile(samples, 0.05)), mid, high: Math.max(mid, quantile(samples, 0.95)) };
}

/** From the range of the rate of orders to the range of their count, which chance widens. */
export function withChance({ low, mid, high }: Estimate): Estimate {
  const widen = (gap: number): number => Math.sqrt(gap ** 2 + REACH ** 2 * mid);
  return { low: Math.max(0, mid - widen(mid - low)), mid, high: mid + widen(high - mid) };
}

/** A level of demand, as a multiple of the expected one, and its probability. */
export interface Level {
  readonly factor: number;
  readonly weight: number;
}

/** Four rates that stand for an estimate of orders: Pearson and Tukey's three points, and a surge. */
export function levelsOf({ low, mid, high }: Estimate): Level[] {
  if (mid <= 0) return [{ factor: 1, weight: 1 }];
  const narrow = (gap: number): number => Math.sqrt(Math.max(0, gap ** 2 - REACH ** 2 * mid)) / mid;
  const [below, above] = [Math.min(1, narrow(mid - low)), narrow(high - mid)];
  return [
    { factor: 1 - below, weight: 0.19 },
    { factor: 1, weight: 0.63 },
    { factor: 1 + above, weight: 0.165 },
    { factor: Math.max(2, 1 + 2 * above), weight: 0.015 },
  ];
}
