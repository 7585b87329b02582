import { median } from "simple-statistics";
import type { MenuItem } from "../../../game/tools.ts";

type Menu = readonly MenuItem[];
type Prices = ReadonlyMap<string, number>;

/** A copy may lack what its owner cannot cook, round its prices, and keep them above a floor. */
const COPY = { leastShared: 0.6, error: 0.02, rounding: 25 };

/** The factor by which a menu's prices are those of `original`, or null if it is no copy. */
function copyFactor(menu: Menu, original: Prices | undefined): number | null {
  if (!original || menu.length < COPY.leastShared * original.size) return null;
  const pairs = menu.flatMap(({ name, price }) => {
    const ours = original.get(name);
    return ours ? { price, ours } : [];
  });
  if (pairs.length === 0 || pairs.length < COPY.leastShared * menu.length) return null;
  const factor = median(pairs.map(({ price, ours }) => price / ours));
  const fits = pairs.every(
    ({ price, ours }) => Math.abs(price - factor * ours) <= COPY.error * price + COPY.rounding,
  );
  return fits ? factor : null;
}

/**
 * Tells whether a rival's menu copies ours of this turn or the last, given ours with the latest first.
 * Two flat menus look alike by chance, so a match is proof only if our own menu had just changed its pattern.
 */
export function followedBy(ourMenus: readonly Menu[]): (menu: Menu, before: number | null) => number | null {
  const prices = ourMenus.map((menu) => new Map(menu.map(({ name, price }) => [name, price])));
  const originals = ourMenus.slice(0, 2).map((menu, age) => ({
    prices: prices[age],
    isNew: copyFactor(menu, prices[age + 1]) === null && new Set(menu.map(({ price }) => price)).size > 1,
  }));
  return (menu, before) => {
    for (const original of originals) {
      const factor = copyFactor(menu, original.prices);
      if (factor === null) continue;
      if (original.isNew || (before !== null && Math.abs(factor - before) < COPY.error)) return factor;
    }
    return null;
  };
}
