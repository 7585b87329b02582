import { meanBy, range, sumBy } from "es-toolkit";
import { TURN_GRANT } from "../../../game/rules.ts";
import type { PriceBand } from "../demand/price-bands.ts";
import type { Competitor, Habits } from "./field.ts";

/** A rival that may finish ahead of us. */
export interface Threat {
  readonly rival: Competitor;
  /** What a coin taken from it is worth to us. The weights of all threats sum to less than 1. */
  readonly weight: number;
  /** Our balance less its own. */
  readonly lead: number;
  /** Its revenue in a turn. */
  readonly pace: number;
}

/** Nothing says when a game ends, so it may end after any of this many turns. */
const HORIZON = 8;
/** How far a restaurant's pace is in doubt however long it has been watched, as a share of it. */
const PACE_DOUBT = 0.08;
const NEGLIGIBLE = 0.1;

const meanPrice = (bands: readonly PriceBand[]): number =>
  sumBy(bands, ({ count, price }) => count * price) / sumBy(bands, ({ count }) => count);

/** 1 if the race should be level whenever the game ends, and near 0 if it is three standard deviations from that. */
function closenessOf(rival: Competitor, lead: number, ourPrice: number): { closeness: number; pace: number } {
  const { race, follows, bands } = rival;
  const turns = Math.max(1, race.turns);
  const ours = Math.max(0, race.ours) / turns;
  // A copy of our menu earns what we do, whatever it earned before it began to copy.
  const pace = follows === null ? Math.max(0, race.theirs) / turns : ours;
  // Orders come by chance, so the variance of revenue is its mean times the price.
  const noise = ours * ourPrice + pace * meanPrice(bands) + ((ours - pace) / 3) ** 2 + TURN_GRANT ** 2;
  const paceDoubt = (PACE_DOUBT * pace) ** 2 + (follows === null ? noise / turns / 2 : 0);
  const gaps = range(1, HORIZON + 1).map(
    (ahead) => (lead + ahead * (ours - pace)) / Math.sqrt(ahead * noise + ahead ** 2 * paceDoubt),
  );
  // There is nothing to lose in chasing a rival that is ahead, so it counts from further away.
  return { closeness: meanBy(gaps, (gap) => Math.exp(-((gap > 0 ? gap : gap / 3) ** 2) / 2)), pace };
}

/**
 * The highest balance wins, so the lead over a close rival matters more than profit, by up to `rivalry` times.
 * The closest comes first. Before any service all are level, and none stands out.
 */
export function threatsAmong(
  field: readonly Competitor[],
  { ourMenu }: Habits,
  balance: number,
  rivalry: number,
): Threat[] {
  if (ourMenu.length === 0) return [];
  const ourPrice = meanBy(ourMenu, ({ price }) => price);
  const races = field.map((rival) => {
    const lead = balance - rival.balance;
    const { closeness, pace } = closenessOf(rival, lead, ourPrice);
    return { rival, lead, pace, weight: rivalry * closeness };
  });
  const close = races.filter(({ weight }) => weight > NEGLIGIBLE);
  const total = 1 + sumBy(close, ({ weight }) => weight);
  return close.map((race) => ({ ...race, weight: race.weight / total })).sort((a, b) => b.weight - a.weight);
}
