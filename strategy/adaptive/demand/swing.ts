import { sumBy } from "es-toolkit";

/** The real crowd was steady for a day, and then swung by about 0.85 in the final. */
const SWINGS = [
  { swing: 0.03, chance: 0.24 },
  { swing: 0.12, chance: 0.11 },
  { swing: 0.25, chance: 0.13 },
  { swing: 0.4, chance: 0.18 },
  { swing: 0.6, chance: 0.19 },
  { swing: 0.85, chance: 0.12 },
  { swing: 1.15, chance: 0.03 },
];
/** Kept for each swing whatever was seen, since a steady crowd can begin to swing. */
const LEAST_SHARE = 0.02;

/** In logs: our doubt of the usual crowd at first, its drift in a turn, and its jump when the organisers change it. */
export const CROWD = { doubt: 0.9, drift: 0.04, jump: 0.8, jumpChance: 0.03 };

/** One account of how the crowd varies. */
export interface Swing {
  /** The standard deviation of the log of the crowd from turn to turn. */
  readonly swing: number;
  readonly chance: number;
  /** The log of the usual crowd on the readings' scale, and the variance of that. Null before any reading. */
  readonly usual: { readonly level: number; readonly variance: number } | null;
}

export const UNKNOWN_SWINGS: readonly Swing[] = SWINGS.map((one) => ({ ...one, usual: null }));

/** The log of one turn's crowd, on any scale that the turns share, and the variance of that reading. */
export interface Reading {
  readonly logCrowd: number;
  readonly variance: number;
}

/** Follows the usual crowd from `level` with a Kalman filter that allows it to jump. */
function follow({ swing, chance }: Omit<Swing, "usual">, readings: readonly Reading[], from: number): Swing {
  let [level, variance, weight] = [from, CROWD.doubt ** 2, chance];
  for (const reading of readings) {
    const gap = reading.logCrowd - level;
    const moves = [
      { odds: 1 - CROWD.jumpChance, before: variance + CROWD.drift ** 2 },
      { odds: CROWD.jumpChance, before: variance + CROWD.jump ** 2 },
    ].map(({ odds, before }) => {
      const total = before + reading.variance + swing ** 2;
      const fit = (odds * Math.exp(-(gap ** 2) / total / 2)) / Math.sqrt(total) + Number.EPSILON;
      return { fit, step: (gap * before) / total, after: before * (1 - before / total) };
    });
    const total = sumBy(moves, ({ fit }) => fit);
    const step = sumBy(moves, (move) => move.fit * move.step) / total;
    variance = sumBy(moves, (move) => move.fit * (move.after + (move.step - step) ** 2)) / total;
    level += step;
    weight *= total;
  }
  return { swing, chance: weight, usual: { level, variance } };
}

/** `expected` is the log of the usual crowd before any reading. */
export function learnSwings(readings: readonly Reading[], expected: number): readonly Swing[] {
  if (readings.length === 0) return UNKNOWN_SWINGS;
  const followed = SWINGS.map((one) => follow(one, readings, expected));
  const total = sumBy(followed, ({ chance }) => chance);
  return followed.map((one, i) => ({
    ...one,
    chance: ((1 - LEAST_SHARE) * one.chance) / total + LEAST_SHARE * (SWINGS[i]?.chance as number),
  }));
}

/** The root of the mean square. */
export function usualSwing(swings: readonly Swing[]): number {
  return Math.sqrt(sumBy(swings, ({ swing, chance }) => chance * swing ** 2));
}

/** The one that the given share of the chances lies below. */
export function swingAt(swings: readonly Swing[], share: number): Swing {
  let below = 0;
  const reached = swings.findIndex(({ chance }) => {
    below += chance;
    return below >= share;
  });
  return swings.at(reached) as Swing;
}
