import { clamp, groupBy, meanBy } from "es-toolkit";
import type { Bid } from "../../game/tools.ts";
import type { PastBid } from "../../game/wire.ts";
import type { TurnRecord } from "../strategy.ts";

/** One auction: the lowest bid that would have been filled, by ingredient. */
interface Clearing {
  readonly prices: ReadonlyMap<string, number>;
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
export const BID_LADDER = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 35, 42, 50, 62, 78, 100, 130];

/** Before any auction. They are pessimistic on purpose: one unfilled ingredient spoils its neighbours too. */
const OPENING_CHANCES = [0.2, 0.3, 0.97, 0.99];
const MEMORY = 3;
const EASING = 0.75;
/** The share of the expected clearing price that comes from the ingredient's own past, not the others'. */
const OWN_SHARE = 0.95;

const isFilled = ({ status }: PastBid): boolean => status.toUpperCase() === "COMPLETED";
/** A status never seen with ample supply. */
const isRefused = (row: PastBid): boolean => !isFilled(row) && row.status.toUpperCase() !== "CANCELLED";
const pricesOf = (rows: readonly PastBid[]): number[] => rows.map((row) => row.priceForEach);

interface Lot {
  /** Rivals' bids. */
  readonly rows: readonly PastBid[];
  readonly ours: Bid | undefined;
  readonly won: number;
  /** Its clearing price in the auction before. */
  readonly before: number;
}

const isShort = ({ ours, won }: Lot): boolean => ours !== undefined && won < ours.quantity;

/** The lowest bid known to have been filled, at least in part. */
function lowestFilled({ rows, ours }: Lot, trustsHistory: boolean): number {
  return Math.min(ours?.bid ?? Infinity, ...(trustsHistory ? pricesOf(rows.filter(isFilled)) : []));
}

function clearingPrice(lot: Lot, wasTight: boolean, trustsHistory: boolean): number {
  const { rows, ours, won, before } = lot;
  if (ours && isShort(lot)) {
    const winners = pricesOf(rows.filter(isFilled)).filter((price) => price >= ours.bid);
    const highest = Math.max(0, ...pricesOf(rows));
    // With nobody above us, supply itself ran out, and a higher bid buys nothing.
    if (rows.length > 0 && highest < ours.bid) return highest + 1;
    if (won > 0) return ours.bid + 1;
    return trustsHistory && winners.length > 0 ? Math.min(...winners) + 1 : 2 * ours.bid;
  }
  const lowest = lowestFilled(lot, trustsHistory);
  const losers = pricesOf(rows.filter((row) => !isFilled(row) && row.priceForEach <= lowest));
  if (!wasTight) return losers.length > 0 ? lowest : Math.floor(lowest / 2);
  // Our own filled bid is only a ceiling, so with nothing else to go by, feel downwards.
  if (losers.length === 0) return lowest === ours?.bid ? EASING * Math.min(lowest, before) : lowest;
  return lowest === ours?.bid ? Math.max(...losers) + 1 : lowest + 1;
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
    before: belief.recent[0]?.prices.get(ingredient) ?? Infinity,
  }));
  const short = lots.filter(isShort);
  const belied = short.filter((lot) => lowestFilled(lot, true) < (lot.ours?.bid ?? 0));
  const trustsHistory = short.length > 0 ? belied.length <= short.length / 2 : belief.trustsHistory;

  const known = lots.filter((lot) => Number.isFinite(lowestFilled(lot, trustsHistory)));
  if (known.length === 0) return belief;
  const staysDear = meanBy(known, (lot) => Number(clearingPrice(lot, true, trustsHistory) > 1)) > 0.2;
  const wasTight = short.length > 0 || bids.some(isRefused) || (isTight(belief) && staysDear);
  const prices = new Map(
    known.map((lot) => [lot.ingredient, Math.max(1, clearingPrice(lot, wasTight, trustsHistory))]),
  );
  const latest = { prices, shortfalls: short.length, wasTight };
  return {
    recent: [latest, ...(wasTight ? belief.recent.filter((one) => one.wasTight) : [])].slice(0, MEMORY),
    trustsHistory,
  };
}

export function isTight({ recent }: AuctionBelief): boolean {
  return recent[0]?.wasTight ?? false;
}

/** How far the next clearing price may stray, in logs: further while the whole auction is getting dearer. */
function blurOf({ recent }: AuctionBelief): number {
  const [last, before] = recent.map(({ prices }) => meanBy([...prices.values()], Math.log));
  return 0.04 + 0.4 * (last === undefined || before === undefined ? 0.15 : clamp(last - before, 0, 0.5));
}

/** For an ingredient, the chance that each bid of the ladder is filled. */
export function fillChances(belief: AuctionBelief): (ingredient: string) => number[] {
  const blur = isTight(belief) ? blurOf(belief) : 0.01;
  const chanceOver = (prices: readonly number[]): number[] =>
    BID_LADDER.map((bid) => meanBy(prices, (price) => 1 / (1 + (price / (bid + 0.5)) ** (1 / blur))));
  const everyPrice = belief.recent.flatMap(({ prices }) => [...prices.values()]);
  const pooled =
    everyPrice.length > 0 ? chanceOver(everyPrice) : BID_LADDER.map((_, rung) => OPENING_CHANCES[rung] ?? 1);
  return (ingredient) => {
    const own = belief.recent.flatMap(({ prices }) => prices.get(ingredient) ?? []);
    if (own.length === 0) return pooled;
    const share = isTight(belief) ? OWN_SHARE : 1;
    return chanceOver(own).map((chance, i) => share * chance + (1 - share) * (pooled[i] as number));
  };
}
