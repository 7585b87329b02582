import { groupBy, meanBy, sortBy } from "es-toolkit";
import type { Bid } from "../../game/tools.ts";
import type { PastBid } from "../../game/wire.ts";
import type { TurnRecord } from "../strategy.ts";
import { BID_LADDER, type Bounds, forecastFills } from "./clearing.ts";

/** One auction: the lowest bid that would have been filled, by ingredient. */
interface Clearing {
  readonly prices: ReadonlyMap<string, Bounds>;
  /** How many ingredients we got too little of. */
  readonly shortfalls: number;
  readonly wasTight: boolean;
}

export interface AuctionBelief {
  /** The latest first. */
  readonly recent: readonly Clearing[];
  /** False once the history has shown a bid as filled below one of ours that was not. */
  readonly trustsHistory: boolean;
}

export const UNKNOWN_AUCTION: AuctionBelief = { recent: [], trustsHistory: true };

/** Before any auction. They are pessimistic on purpose: one unfilled ingredient spoils its neighbours too. */
const OPENING_CHANCES = [0.2, 0.3, 0.97, 0.99];
/** The shares of their bids that the smallest lines try. */
const PROBES = [0.25, 0.45, 0.65];
const MEMORY = 4;

const isFilled = ({ status }: PastBid): boolean => status.toUpperCase() === "COMPLETED";
/** A status never seen with ample supply. */
const isRefused = (row: PastBid): boolean => !isFilled(row) && row.status.toUpperCase() !== "CANCELLED";
const pricesOf = (rows: readonly PastBid[]): number[] => rows.map((row) => row.priceForEach);
const exactly = (price: number): Bounds => ({ low: price, high: price });

interface Lot {
  /** Rivals' bids. */
  readonly rows: readonly PastBid[];
  readonly ours: Bid | undefined;
  readonly won: number;
}

const isShort = ({ ours, won }: Lot): boolean => ours !== undefined && won < ours.quantity;

/** The lowest bid known to have been filled, at least in part. */
function lowestFilled({ rows, ours }: Lot): number {
  return Math.min(ours?.bid ?? Infinity, ...pricesOf(rows.filter(isFilled)));
}

/** Whether a lot that left us short shows a lower bid as filled, or an equal one and no loser at all. */
function beliesHistory(lot: Lot): boolean {
  const { rows, ours, won } = lot;
  const tied = won === 0 && rows.every(isFilled) && rows.some((row) => row.priceForEach === ours?.bid);
  return tied || lowestFilled(lot) < (ours?.bid ?? 0);
}

/** Unfilled bids that the winners outbid. A higher one was replaced, or lacked the funds. */
function losersOf(lot: Lot): number[] {
  const lowest = lowestFilled(lot);
  return pricesOf(lot.rows.filter((row) => !isFilled(row) && row.priceForEach <= lowest));
}

function afterShortfall({ rows, won }: Lot, { bid, quantity }: Bid): Bounds {
  const winners = rows.filter((row) => isFilled(row) && row.priceForEach >= bid);
  // With a part filled and nobody seen above us, supply itself may have run out, and more would buy nothing.
  if (winners.length === 0) return won > 0 ? { low: 1, high: bid + 1 } : { low: bid + 1, high: Infinity };
  let [missing, price] = [quantity - won, bid];
  for (const row of sortBy(winners, ["priceForEach"])) {
    if (missing > 0) price = row.priceForEach;
    missing -= row.quantity;
  }
  return exactly(price + 1);
}

function whenTight(lot: Lot): Bounds {
  const { ours } = lot;
  if (ours && isShort(lot)) return afterShortfall(lot, ours);
  const [lowest, losers] = [lowestFilled(lot), losersOf(lot)];
  const high = Math.min(lowest + 1, ours?.bid ?? Infinity);
  if (losers.length > 0) return { low: Math.min(high, Math.max(...losers) + 1), high };
  // Our own filled bid is only a ceiling.
  return { low: lowest === ours?.bid ? 1 : lowest, high };
}

function whenAmple(lot: Lot): Bounds {
  const lowest = lowestFilled(lot);
  return exactly(Math.max(1, losersOf(lot).length > 0 ? lowest : Math.floor(lowest / 2)));
}

export function learnAuction(belief: AuctionBelief, { bids, ourId, ourAuction }: TurnRecord): AuctionBelief {
  const rivals = groupBy(
    bids.filter((row) => row.restaurantId !== ourId),
    (row) => row.ingredient,
  );
  const ours = new Map(ourAuction?.bids.map((bid) => [bid.ingredient, bid]));
  const lots = [...new Set([...Object.keys(rivals), ...ours.keys()])].map((ingredient) => ({
    ingredient,
    rows: rivals[ingredient] ?? [],
    ours: ours.get(ingredient),
    won: ourAuction?.won[ingredient] ?? 0,
  }));
  const short = lots.filter(isShort);
  const belied = short.filter(beliesHistory);
  const trustsHistory = short.length > 0 ? belied.length <= short.length / 2 : belief.trustsHistory;

  const known = lots
    .map((lot) => (trustsHistory ? lot : { ...lot, rows: [] }))
    .filter((lot) => Number.isFinite(lowestFilled(lot)));
  if (known.length === 0) return belief;
  const staysDear = meanBy(known, (lot) => Number(lowestFilled(lot) > 1 || losersOf(lot).length > 0)) > 0.2;
  const wasTight = short.length > 0 || bids.some(isRefused) || (isTight(belief) && staysDear);
  const prices = new Map(known.map((lot) => [lot.ingredient, wasTight ? whenTight(lot) : whenAmple(lot)]));
  const latest = { prices, shortfalls: short.length, wasTight };
  return {
    recent: [latest, ...(wasTight ? belief.recent.filter((one) => one.wasTight) : [])].slice(0, MEMORY),
    trustsHistory,
  };
}

export function isTight({ recent }: AuctionBelief): boolean {
  return recent[0]?.wasTight ?? false;
}

/** For an ingredient, the chance that each bid of the ladder is filled. */
export function fillChances({ recent }: AuctionBelief): (ingredient: string) => number[] {
  const [latest] = recent;
  if (!latest) return () => BID_LADDER.map((_, rung) => OPENING_CHANCES[rung] ?? 1);
  if (latest.wasTight) return forecastFills(recent.map(({ prices }) => prices));
  return (ingredient) => {
    const own = latest.prices.get(ingredient);
    const prices = own ? [own] : [...latest.prices.values()];
    return BID_LADDER.map((bid) => meanBy(prices, ({ high }) => Number(bid >= high)));
  };
}

/** A filled bid does not say how much less would have done. While nothing else says, the smallest lines try less. */
export function withProbes({ recent: [latest] }: AuctionBelief, bids: readonly Bid[]): Bid[] {
  const isBlind =
    latest?.wasTight && latest.shortfalls === 0 && [...latest.prices.values()].every(({ low }) => low === 1);
  const smallest = isBlind ? sortBy(bids, ["quantity"]) : [];
  return bids.map((line) => ({ ...line, bid: Math.ceil(line.bid * (PROBES[smallest.indexOf(line)] ?? 1)) }));
}
