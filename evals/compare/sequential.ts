import { groupBy, sum, sumBy } from "es-toolkit";
import jStat from "jstat";
import { mean, probit, sampleVariance } from "simple-statistics";
import type { Estimate } from "../../strategy/plan.ts";

// A group-sequential test. The results are looked at only a few times, at counts that are fixed beforehand, and
// the looks share one chance in twenty of a wrong interval. So it holds wherever the comparison stops.

export const ERROR_RATE = 0.05;
const FEWEST_GAMES_AT_A_LOOK = 12;

export interface Look {
  readonly games: number;
  /** Its share of the error rate. */
  readonly alpha: number;
}

/** Each look comes after whole rounds of the families, at twice the games of the one before. The last gets half the error rate. */
export function planLooks(families: number, budget: number): Look[] {
  const early: number[] = [];
  for (let games = families * Math.ceil(FEWEST_GAMES_AT_A_LOOK / families); games < budget; games *= 2)
    early.push(games);
  return [
    ...early.map((games) => ({ games, alpha: ERROR_RATE / 2 / early.length })),
    { games: budget, alpha: early.length > 0 ? ERROR_RATE / 2 : ERROR_RATE },
  ];
}

export interface Sample {
  readonly family: string;
  readonly value: number;
}

/**
 * The mean of at least two samples, with Welch's interval. The families take turns, so once each has two
 * samples, only the spread within them is noise.
 */
export function meanInterval(samples: readonly Sample[], alpha: number): Estimate {
  const values = samples.map(({ value }) => value);
  const families = Object.values(groupBy(samples, ({ family }) => family)).map((group) =>
    group.map(({ value }) => value),
  );
  const strata = families.every(({ length }) => length > 1) ? families : [values];
  const parts = strata.map((stratum) => ({
    variance: (stratum.length * sampleVariance(stratum)) / samples.length ** 2,
    freedom: stratum.length - 1,
  }));
  const variance = sumBy(parts, (part) => part.variance);
  const freedom = variance ** 2 / sumBy(parts, (part) => part.variance ** 2 / part.freedom);
  const reach = variance > 0 ? jStat.studentt.inv(1 - alpha / 2, freedom) * Math.sqrt(variance) : 0;
  const mid = mean(values);
  return { low: mid - reach, mid, high: mid + reach };
}

/** The difference between two paired shares, from each game's 1, 0 or -1, by Agresti and Min's interval. */
export function shareInterval(gains: readonly number[], alpha: number): Estimate {
  const [net, changed, count] = [sum(gains), sumBy(gains, Math.abs) + 1, gains.length + 2];
  const reach = (probit(1 - alpha / 2) * Math.sqrt(changed - net ** 2 / count)) / count;
  return {
    low: Math.max(-1, net / count - reach),
    mid: net / gains.length,
    high: Math.min(1, net / count + reach),
  };
}

export type Verdict = "better" | "worse" | "unclear";

export function verdictOf({ low, high }: Estimate): Verdict {
  return low > 0 ? "better" : high < 0 ? "worse" : "unclear";
}
