import { median } from "simple-statistics";
import type { MenuItem } from "../../../game/tools.ts";

type Menu = readonly MenuItem[];

/** A copy may lack what its owner cannot cook, round its prices, and keep them above a floor. */
const COPY = { leastShared: 0.5, error: 0.02, rounding: 22 };

interface Match {
  /** The menu's prices over the original's. */
  readonly factor: number;
  /** Whether it also has the odd prices, which no menu has by chance. Any two flat menus match. */
  readonly hasOddPrices: boolean;
}

function matchOf(menu: Menu, original: Menu): Match | null {
  if (menu.length < COPY.leastShared * original.length) return null;
  const prices = new Map(original.map(({ name, price }) => [name, price]));
  const pairs = menu.flatMap(({ name, price }) => {
    const ours = prices.get(name);
    return ours ? { price, ours } : [];
  });
  if (pairs.length === 0 || pairs.length < COPY.leastShared * Math.max(menu.length, original.length))
    return null;
  const factor = median(pairs.map(({ price, ours }) => price / ours));
  const isNear = (price: number, other: number): boolean =>
    Math.abs(price - other) <= COPY.error * price + COPY.rounding;
  if (!pairs.every(({ price, ours }) => isNear(price, factor * ours))) return null;
  const usual = median(pairs.map(({ price }) => price));
  return { factor, hasOddPrices: pairs.some(({ price }) => price < 0.75 * usual) };
}

/** A rival's prices as a factor on ours if it copies our menu of this turn or the last, and otherwise null. */
export function followingOf(menu: Menu, ourMenus: readonly Menu[], before: number | null): number | null {
  const copy = ourMenus
    .map((ours) => matchOf(menu, ours))
    .find((match) => match && (match.hasOddPrices || Math.abs(match.factor - (before ?? 0)) < COPY.error));
  return copy?.factor ?? null;
}
