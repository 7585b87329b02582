import { meanBy } from "es-toolkit";
import { median } from "simple-statistics";
import type { Catalog } from "../../../game/catalog.ts";
import { usesOf } from "../../dishes.ts";
import type { TurnRecord } from "../../strategy.ts";
import { type Bounds, boundsOf, showsNoFloor } from "./bounds.ts";
import { isShort, isSoldOut, type Lot, lotsOf, lowestFilled, missedExtra, pricesOf } from "./lots.ts";
import { learnRaids, NO_RAIDS, type Raids } from "./raids.ts";

/** What the auctions so far say of supply. */
export type Supply =
  | { readonly is: "unknown" }
  /** We got all that we asked for at `bid`. Unless rivals were outbid, less may do. */
  | { readonly is: "enough"; readonly bid: number; readonly mayBeCheaper: boolean }
  /** We have been short. `auctions` holds each ingredient's clearing price, the latest first. */
  | { readonly is: "tight"; readonly auctions: readonly ReadonlyMap<string, Bounds>[] };

export interface AuctionBelief {
  readonly supply: Supply;
  readonly raids: Raids;
  /** The last auction. */
  readonly lots: readonly Lot[];
  /** False once the history has shown a bid as filled below one of ours that was not. */
  readonly trustsHistory: boolean;
  /** Whether the last inventory was read as empty, and nothing bore that out. */
  readonly doubtedEmpty: boolean;
}

export const UNKNOWN_AUCTION: AuctionBelief = {
  supply: { is: "unknown" },
  raids: NO_RAIDS,
  lots: [],
  trustsHistory: true,
  doubtedEmpty: false,
};

const MEMORY = 4;
/** The share of lots with outbid rivals from which a lower bid would risk the turn. */
const CONTESTED = 0.08;

const shareOf = (lots: readonly Lot[], test: (lot: Lot) => boolean): number =>
  meanBy(lots, (lot) => Number(test(lot))) || 0;
const ourBids = (lots: readonly Lot[]): number[] =>
  lots.flatMap(({ ours }) => ours?.bid ?? []).sort((a, b) => a - b);

/** Whether a lot that left us short shows a lower bid as filled, or an equal one and no loser at all. */
function beliesHistory(lot: Lot): boolean {
  const [bid, lowest] = [lot.ours?.bid ?? 0, Math.min(...pricesOf(lot.winners))];
  return lowest < bid || (lowest === bid && lot.won === 0 && !isSoldOut(lot) && !lot.showsOurLoss);
}

/** An inventory with nothing in it may be a stale read. It is believed at once only if the history agrees. */
function isUnconfirmedEmpty(lots: readonly Lot[]): boolean {
  const ours = lots.filter((lot) => lot.ours);
  const confirms = (lot: Lot): boolean =>
    lot.showsOurLoss || Math.max(...pricesOf(lot.losers)) >= (lot.ours?.bid ?? 0);
  return ours.length > 0 && ours.every(({ won }) => won === 0) && shareOf(ours, confirms) < 0.5;
}

function afterFullFill(before: Supply, lots: readonly Lot[]): Supply {
  const bids = ourBids(lots);
  const usual = bids.length > 0 ? Math.ceil(median(bids)) : before.is === "enough" ? before.bid : undefined;
  // Extras that all failed may only mean that the server takes one line for an ingredient.
  const tried = lots.filter(({ extra }) => extra);
  const missed = tried.every(missedExtra) ? 0 : shareOf(tried, missedExtra);
  if (Math.max(missed, shareOf(lots, isSoldOut)) > CONTESTED) {
    const bid =
      usual ??
      1 + Math.ceil(median(lots.filter(isSoldOut).map(lowestFilled).filter(Number.isFinite).concat(1)));
    return { is: "enough", bid, mayBeCheaper: false };
  }
  const bid = shareOf(lots, (lot) => lowestFilled(lot) <= 1) >= 0.5 ? 1 : (bids[0] ?? usual);
  return bid === undefined ? before : { is: "enough", bid, mayBeCheaper: bid > 1 };
}

function staysTight(before: AuctionBelief, lots: readonly Lot[]): boolean {
  if (before.supply.is !== "tight") return false;
  if (lots.some(isSoldOut)) return true;
  const { auctions } = before.supply;
  if (auctions.length === MEMORY && auctions.every(showsNoFloor)) return false;
  // A history that showed losers and now shows none says that nothing sold out.
  return !before.lots.some(isSoldOut) && shareOf(lots, (lot) => lowestFilled(lot) > 1) > 0.2;
}

export function learnAuction(belief: AuctionBelief, record: TurnRecord, catalog: Catalog): AuctionBelief {
  const seen = lotsOf(record).filter(({ ours, winners }) => ours || winners.length > 0);
  if (seen.length === 0) return belief;
  if (!belief.doubtedEmpty && isUnconfirmedEmpty(seen)) {
    const wasServed = record.restaurants.some(({ id, revenue }) => id === record.ourId && (revenue ?? 0) > 0);
    // With no history to ask, the bids double: cheap if the read was stale, and a start if it was true.
    const doubled: Supply = { is: "enough", bid: 2 * Math.ceil(median(ourBids(seen))), mayBeCheaper: true };
    const isBlind = record.bids.length === 0 && !wasServed && belief.supply.is !== "tight";
    const learned = isBlind
      ? { ...belief, supply: doubled }
      : learnAuction(belief, { ...record, ourAuction: null }, catalog);
    return { ...learned, doubtedEmpty: true };
  }

  const { raids, ordinary } = learnRaids(belief.raids, seen, usesOf(catalog.recipes));
  const short = ordinary.filter(isShort);
  const trustsHistory = short.length > 0 ? shareOf(short, beliesHistory) <= 0.5 : belief.trustsHistory;
  const lots = trustsHistory
    ? ordinary
    : ordinary.filter(({ ours }) => ours).map((lot) => ({ ...lot, winners: [], losers: [] }));
  const learned = { raids, lots: seen, trustsHistory, doubtedEmpty: isUnconfirmedEmpty(seen) };
  if (lots.length === 0) return { ...learned, supply: belief.supply };
  if (short.length === 0 && !staysTight(belief, lots))
    return { ...learned, supply: afterFullFill(belief.supply, lots) };

  const showsLosers = lots.some(isSoldOut);
  const prices = new Map(lots.map((lot) => [lot.ingredient, boundsOf(lot, showsLosers)]));
  const earlier = belief.supply.is === "tight" ? belief.supply.auctions : [];
  return { ...learned, supply: { is: "tight", auctions: [prices, ...earlier].slice(0, MEMORY) } };
}
