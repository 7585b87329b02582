import { sumBy } from "es-toolkit";
import { median } from "simple-statistics";
import { isShort, isSoldOut, type Lot, unitsSold } from "./lots.ts";

/** What is known of bids that buy up a whole ingredient. They say nothing of the other ingredients' prices. */
export interface Raids {
  /** How many ingredients a rival buys up in a turn. */
  readonly rate: number;
  /** The highest recent bid for that. */
  readonly price: number;
  /** By ingredient, the chance that a raid comes back to it. */
  readonly repeats: ReadonlyMap<string, number>;
  /** The units in a lot for each recipe that uses it, or null while none has sold out. */
  readonly unitsPerUse: number | null;
}

export const NO_RAIDS: Raids = { rate: 0, price: 0, repeats: new Map(), unitsPerUse: null };

/** A raid asks for this many times a usual bid's quantity, and so does a corner of ours. */
const BULK = { theirs: 10, ours: 5 };
const KEPT_EACH_TURN = 0.8;
const REPEAT = 0.5;
/** A lot that our corner did not exhaust is taken to hold this many times what was sold. */
const UNSOLD = 3;
const FORGOTTEN = 0.05;

const usual = (quantities: number[]): number => (quantities.length > 0 ? median(quantities) : Infinity);

/** Takes the lots that a rival or we bought up out of an auction, and learns from them. */
export function learnRaids(
  before: Raids,
  lots: readonly Lot[],
  uses: Readonly<Record<string, number>>,
): { raids: Raids; ordinary: Lot[] } {
  const theirUsual = usual(lots.flatMap(({ winners }) => winners.map(({ quantity }) => quantity)));
  const ourUsual = usual(lots.flatMap(({ ours }) => ours?.quantity ?? []));
  const raided = lots.flatMap((lot) => {
    const asked = sumBy([...lot.winners, ...lot.losers], ({ quantity }) => quantity);
    const raid = lot.winners.find(
      ({ quantity }) => quantity >= Math.max(BULK.theirs * theirUsual, asked / 2),
    );
    return raid && (isSoldOut(lot) || isShort(lot)) ? { lot, price: raid.priceForEach } : [];
  });
  const cornered = lots.filter(({ ours }) => ours && ours.quantity >= BULK.ours * Math.max(ourUsual, 4));
  const ordinary = lots.filter((lot) => !cornered.includes(lot) && !raided.some((raid) => raid.lot === lot));

  // The history may show what a winner asked for, not what it got, so our own corners measure a lot best.
  const perUse = (some: readonly Lot[]): number | null => {
    const recipes = sumBy(some, ({ ingredient }) => uses[ingredient] ?? 0);
    const units = sumBy(some, (lot) => unitsSold(lot) * (isSoldOut(lot) || isShort(lot) ? 1 : UNSOLD));
    return recipes > 0 ? units / recipes : null;
  };
  const unitsPerUse =
    perUse(cornered.filter(({ won }) => won > 0)) ?? before.unitsPerUse ?? perUse(lots.filter(isSoldOut));

  const rate = Math.max(raided.length, KEPT_EACH_TURN * before.rate);
  const repeats = new Map([
    ...[...before.repeats].map(([ingredient, chance]) => [ingredient, REPEAT * chance] as const),
    ...raided.map(({ lot }) => [lot.ingredient, REPEAT] as const),
  ]);
  const price = Math.max(
    raided.length > 0 ? KEPT_EACH_TURN * before.price : before.price,
    ...raided.map((raid) => raid.price),
  );
  return {
    raids: rate > FORGOTTEN ? { rate, price, repeats, unitsPerUse } : { ...NO_RAIDS, unitsPerUse },
    ordinary,
  };
}

/**
 * For an ingredient and a bid, the chance that a raid leaves us without. A raider goes for what we use
 * most, and its next bid is likely to be above its last.
 */
export function raidRisk(
  { rate, price, repeats }: Raids,
  lots: readonly Lot[],
): (ingredient: string, bid: number) => number {
  const cap = 2 * usual(lots.flatMap(({ ours }) => ours?.quantity ?? []));
  const appeal = new Map(
    lots.map(({ ingredient, ours }) => [ingredient, Math.min(cap, ours?.quantity ?? 1) ** 2]),
  );
  const total = sumBy([...appeal.values()], (one) => one);
  return (ingredient, bid) => {
    const chosen = Math.max(
      repeats.get(ingredient) ?? 0,
      (rate * (appeal.get(ingredient) ?? 0)) / total || 0,
    );
    return Math.min(0.9, chosen) / (1 + Math.exp((bid - 1.3 * price - 1) / (0.15 * price + 0.4)));
  };
}
