import { sortBy } from "es-toolkit";
import type { Bid } from "../../../game/tools.ts";
import { isShort, type Lot, lowestFilled, pricesOf } from "./lots.ts";

/** What an auction showed of the lowest bid that would have been filled. Both ends are included. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
}

function afterShortfall({ winners, won }: Lot, { bid, quantity }: Bid): Bounds {
  const above = winners.filter((row) => row.priceForEach >= bid);
  // With a part filled and nobody seen above us, supply itself may have run out, and more would buy nothing.
  if (above.length === 0) return won > 0 ? { low: 1, high: bid + 1 } : { low: bid + 1, high: Infinity };
  let [missing, price] = [quantity - won, bid];
  for (const row of sortBy(above, ["priceForEach"])) {
    if (missing > 0) price = row.priceForEach;
    missing -= row.quantity;
  }
  return { low: price + 1, high: price + 1 };
}

/** `showsLosers` says whether the history lists outbid rivals, so that a lot with none did not sell out. */
export function boundsOf(lot: Lot, showsLosers: boolean): Bounds {
  const { ours, losers } = lot;
  if (ours && isShort(lot)) return afterShortfall(lot, ours);
  const lowest = lowestFilled(lot);
  const high = Math.min(lowest + 1, ours?.bid ?? Infinity);
  if (losers.length > 0) return { low: Math.min(high, Math.max(...pricesOf(losers)) + 1), high };
  if (showsLosers) return { low: 1, high: lowest };
  // Our own filled bid is only a ceiling.
  return { low: lowest === ours?.bid ? 1 : lowest, high };
}

/** Whether any bid at all might have been filled in this auction, as far as it showed. */
export function showsNoFloor(auction: ReadonlyMap<string, Bounds>): boolean {
  return [...auction.values()].every(({ low }) => low === 1);
}
