import { errorFunction, mean, quantile } from "simple-statistics";
import type { Estimate } from "./plan.ts";

/** Standard deviations from the middle to either end of an estimate's range. */
const REACH = 1.645;

export function estimateOf(samples: number[]): Estimate {
  const mid = mean(samples);
  return { low: Math.min(mid, quantile(samples, 0.05)), mid, high: Math.max(mid, quantile(samples, 0.95)) };
}

/** The chance that a standard normal value is below `z`. */
export function normalBelow(z: number): number {
  return z < -4.5 ? 0 : z > 4.5 ? 1 : (1 + errorFunction(z / Math.SQRT2)) / 2;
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
