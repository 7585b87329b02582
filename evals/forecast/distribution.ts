import { meanBy } from "es-toolkit";
import { gammaln } from "simple-statistics";

/** An even mixture of negative binomial counts, with extra zeros. */
export interface Distribution {
  readonly means: readonly number[];
  readonly dispersion: number;
  readonly zeroInflation: number;
}

/** No forecast is charged more than this, so that one miss cannot hide all the rest. */
const LEAST_CHANCE = 1e-9;
const MOST_COUNTED = 100_000;

export function logChance({ means, dispersion, zeroInflation }: Distribution, count: number): number {
  const ways = gammaln(count + dispersion) - gammaln(dispersion) - gammaln(count + 1);
  const chance = meanBy(means, (mean) =>
    Math.exp(
      ways - dispersion * Math.log1p(mean / dispersion) - (count && count * Math.log1p(dispersion / mean)),
    ),
  );
  return Math.log(Math.max(LEAST_CHANCE, (1 - zeroInflation) * chance + (count === 0 ? zeroInflation : 0)));
}

/**
 * From the 5th percentile up to the first count at which the range holds 90% of the chance.
 * Counts are whole, so it holds a little more: `claimed` says how much.
 */
export function rangeOf(distribution: Distribution): { low: number; high: number; claimed: number } {
  let [low, high, below] = [0, 0, 0];
  let claimed = Math.exp(logChance(distribution, 0));
  while (claimed < 0.9 && high < MOST_COUNTED) {
    high++;
    if (below + claimed < 0.05) [low, below, claimed] = [high, below + claimed, 0];
    claimed += Math.exp(logChance(distribution, high));
  }
  return { low, high, claimed };
}
