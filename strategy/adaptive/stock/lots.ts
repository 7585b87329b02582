import { groupBy, sumBy, uniqBy } from "es-toolkit";
import type { Bid } from "../../../game/tools.ts";
import type { PastBid } from "../../../game/wire.ts";
import { isFilled } from "../../past-bids.ts";
import type { TurnRecord } from "../../strategy.ts";

/** One ingredient in one auction. */
export interface Lot {
  readonly ingredient: string;
  /** Rivals' bids, like `losers`. */
  readonly winners: readonly PastBid[];
  /** Those that seem to have been outbid. */
  readonly losers: readonly PastBid[];
  /** Our highest bid, and a lower one for more units if we made one. */
  readonly ours: Bid | undefined;
  readonly extra: Bid | undefined;
  readonly won: number;
  /** Whether the history shows our bid as unfilled, with no lower bid filled. */
  readonly showsOurLoss: boolean;
}

/** Of the rows with one status, the share that must lie below every winner. */
const CONSISTENT = 0.85;

/**
 * No status is evidence of scarcity: `INCOMPLETE` marks a bid that could not be paid, `CANCELLED` one that was
 * replaced or unfunded, and the word for an outbid one is unknown. But those fall at any price and on single
 * teams, so outbidding shows as a pattern: unfilled bids of several teams, hardly any of them above a winner.
 */
function outbidAmong(unfilled: readonly PastBid[], isBelowWinners: (row: PastBid) => boolean): PastBid[] {
  return Object.entries(groupBy(unfilled, ({ status }) => status.toUpperCase())).flatMap(([status, rows]) => {
    const below = rows.filter(isBelowWinners);
    const teams = uniqBy(below, ({ restaurantId }) => restaurantId).length;
    return status !== "INCOMPLETE" && teams > 1 && below.length >= CONSISTENT * rows.length ? below : [];
  });
}

/** By ingredient, the highest bid first. A server that filled just the last of each pair has ignored the first. */
function ourLines(auction: TurnRecord["ourAuction"]): Map<string, Bid[]> {
  const lines = Object.entries(groupBy(auction?.bids ?? [], ({ ingredient }) => ingredient));
  const pairs = lines.filter(([, bids]) => bids.length > 1);
  const keptLast =
    pairs.length > 1 && pairs.every(([name, bids]) => auction?.won[name] === bids.at(-1)?.quantity);
  return new Map(
    lines.map(([name, bids]) => [name, keptLast ? bids.slice(-1) : bids.toSorted((a, b) => b.bid - a.bid)]),
  );
}

export function lotsOf({ bids, ourId, ourAuction }: TurnRecord): Lot[] {
  const byIngredient = (rows: readonly PastBid[]): Map<string, PastBid[]> =>
    new Map(Object.entries(groupBy(rows, ({ ingredient }) => ingredient)));
  const filled = byIngredient(bids.filter(isFilled));
  const winnersOf = ({ ingredient }: PastBid): PastBid[] => filled.get(ingredient) ?? [];
  const isBelowWinners = (row: PastBid): boolean =>
    winnersOf(row).every((one) => one.priceForEach >= row.priceForEach);
  // A team's unfilled bid beside a filled one of its own was replaced.
  const unfilled = bids.filter(
    (row) => !isFilled(row) && winnersOf(row).every((one) => one.restaurantId !== row.restaurantId),
  );
  const isRivals = ({ restaurantId }: PastBid): boolean => restaurantId !== ourId;
  const outbid = byIngredient(outbidAmong(unfilled.filter(isRivals), isBelowWinners));
  const ourUnfilled = new Map(unfilled.filter((row) => !isRivals(row)).map((row) => [row.ingredient, row]));

  const ours = ourLines(ourAuction);
  return [...new Set([...filled.keys(), ...ours.keys()])].map((ingredient) => {
    const row = ourUnfilled.get(ingredient);
    const wasUnfunded = row !== undefined && !isBelowWinners(row);
    const [highest, extra] = wasUnfunded ? [] : (ours.get(ingredient) ?? []);
    return {
      ingredient,
      winners: filled.get(ingredient)?.filter(isRivals) ?? [],
      losers: outbid.get(ingredient) ?? [],
      ours: highest,
      extra,
      won: ourAuction?.won[ingredient] ?? 0,
      showsOurLoss: row !== undefined && !wasUnfunded,
    };
  });
}

export const pricesOf = (rows: readonly PastBid[]): number[] => rows.map((row) => row.priceForEach);

export const isShort = ({ ours, won }: Lot): boolean => ours !== undefined && won < ours.quantity;

/** The lowest bid known to have been filled, at least in part. */
export function lowestFilled({ winners, ours, extra, won }: Lot): number {
  const own = ours && extra && won > ours.quantity ? extra : won > 0 ? ours : undefined;
  return Math.min(own?.bid ?? Infinity, ...pricesOf(winners));
}

export const isSoldOut = ({ losers }: Lot): boolean => losers.length > 0;

export const unitsSold = ({ winners, won }: Lot): number => won + sumBy(winners, ({ quantity }) => quantity);

export const missedExtra = ({ ours, extra, won }: Lot): boolean =>
  !!ours && !!extra && won < ours.quantity + extra.quantity;
