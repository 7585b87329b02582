import { difference, minBy, sumBy, uniq } from "es-toolkit";
import { type Limits, NO_LIMITS } from "../game/limits.ts";
import { type Bid, basketCost } from "../game/tools.ts";
import { largestFitting } from "./search.ts";

/**
 * Scales a basket down to the balance. One missing ingredient spoils every dish that needs it, so
 * quantities shrink first, then bids, and only then do the smallest lines go.
 */
export function fitBasket(
  bids: readonly Bid[],
  balance: number,
  { minBid, minQuantity }: Pick<Limits, "minBid" | "minQuantity"> = NO_LIMITS,
): Bid[] {
  const fits = (basket: readonly Bid[]): boolean => basketCost(basket) <= balance;
  if (fits(bids)) return [...bids];

  const shrink = (value: number, factor: number, least: number): number =>
    Math.max(least, Math.floor(value * factor));
  const fewer = (factor: number): Bid[] =>
    bids.map((line) => ({ ...line, quantity: shrink(line.quantity, factor, minQuantity) }));
  if (fits(fewer(0))) return largestFitting(fewer, fits);

  const cheaper = (factor: number): Bid[] =>
    bids.map((line) => ({ ...line, bid: shrink(line.bid, factor, minBid), quantity: minQuantity }));
  if (fits(cheaper(0))) return largestFitting(cheaper, fits);

  return bids
    .toSorted((a, b) => b.quantity - a.quantity)
    .slice(0, Math.max(0, Math.floor(balance / (minBid * minQuantity))))
    .map(({ ingredient }) => ({ ingredient, bid: minBid, quantity: minQuantity }));
}

/** Repeats the cheapest line for other ingredients that are `sold`, until the basket has so many. */
export function widenBasket(bids: readonly Bid[], sold: readonly string[], count: number): Bid[] {
  const cheapest = minBy(bids, (line) => basketCost([line]));
  const bought = uniq(bids.map(({ ingredient }) => ingredient));
  const others = difference(sold, bought).slice(0, Math.max(0, count - bought.length));
  return cheapest ? [...bids, ...others.map((ingredient) => ({ ...cheapest, ingredient }))] : [];
}

/**
 * Brings a basket up to the least units and cost. More stock is of some use, so quantities grow before bids. A
 * basket that cannot get there within the budget stays as it is.
 */
export function growBasket(bids: readonly Bid[], budget: number, limits: Limits): Bid[] {
  const unitsOf = (basket: readonly Bid[]): number => sumBy(basket, ({ quantity }) => quantity);
  const isEnough = (basket: readonly Bid[]): boolean =>
    unitsOf(basket) >= limits.minUnits && basketCost(basket) >= limits.minSpend;
  if (bids.length === 0 || isEnough(bids) || Math.max(limits.minUnits, limits.minSpend) > budget)
    return [...bids];

  function grown(start: readonly Bid[]): Bid[] {
    const basket = start.map((line) => ({ ...line, from: line }));
    for (const key of ["quantity", "bid"] as const)
      while (!isEnough(basket)) {
        const [spare, hasRoom] = [budget - basketCost(basket), unitsOf(basket) < limits.maxUnits];
        const open = basket.filter(({ bid, quantity }) =>
          key === "bid"
            ? bid < limits.maxBid && quantity <= spare
            : quantity < limits.maxQuantity && bid <= spare && hasRoom,
        );
        const furthestBehind = minBy(open, (line) => line[key] / line.from[key]);
        if (!furthestBehind) break;
        furthestBehind[key]++;
      }
    return basket.map(({ from, ...line }) => line);
  }
  const cheapest = bids.map((line) => ({ ...line, bid: limits.minBid }));
  return [bids, cheapest].map(grown).find(isEnough) ?? [...bids];
}
