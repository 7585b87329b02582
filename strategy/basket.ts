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
