import { groupBy, maxBy, minBy, sortBy, sumBy, uniq } from "es-toolkit";
import { shortfall } from "../../game/stock.ts";
import { isLive, type MarketEntry, type Recipe } from "../../game/wire.ts";
import { isSound, leastToTake, mostToPay } from "./limits.ts";
import { createValuation, type Position, type Valuation } from "./valuation.ts";

export interface Deal {
  readonly kind: "buy" | "sell" | "scalp" | "emergency";
  /** To be taken in this order, stopping at the first that fails. */
  readonly entries: readonly MarketEntry[];
  /** The expected profit. Always above 0. */
  readonly gain: number;
}

export interface Permissions {
  readonly buying: boolean;
  /** Filling BUY entries, and scalping. */
  readonly selling: boolean;
}

/** The most that a scalp may cost if its buyer withdraws between the two trades. */
const MAX_SCALP_RISK = 20;
const SHORTLIST = 3;

function takeable(entries: readonly MarketEntry[], ourId: number): MarketEntry[] {
  return entries.filter(
    (entry) => isLive(entry) && entry.createdByRestaurantId !== ourId && isSound(entry, entry.totalPrice),
  );
}

/** The best few by unit price and by total, so that a flood of entries costs no more to judge. */
function shortlist(entries: readonly MarketEntry[], sign: 1 | -1): MarketEntry[] {
  return uniq([
    ...sortBy(entries, [(entry) => (sign * entry.totalPrice) / entry.quantity]).slice(0, SHORTLIST),
    ...sortBy(entries, [(entry) => sign * entry.totalPrice]).slice(0, SHORTLIST),
  ]);
}

function purchase(entry: MarketEntry, valuation: Valuation, balance: number): Deal[] {
  if (entry.totalPrice > mostToPay(valuation, entry, balance)) return [];
  const gain = valuation.gaining(entry.ingredient, entry.quantity) - entry.totalPrice;
  return [{ kind: "buy", entries: [entry], gain }];
}

function sale(entry: MarketEntry, valuation: Valuation): Deal[] {
  if (entry.totalPrice < leastToTake(valuation, entry)) return [];
  const gain = entry.totalPrice - valuation.givingUp(entry.ingredient, entry.quantity);
  return [{ kind: "sell", entries: [entry], gain }];
}

function scalp(sell: MarketEntry, buy: MarketEntry, balance: number): Deal[] {
  const gain = buy.totalPrice - sell.totalPrice;
  // One restaurant on both sides is bait: it sells, and then withdraws its BUY.
  const isPair = sell.createdByRestaurantId !== buy.createdByRestaurantId && sell.quantity >= buy.quantity;
  const isSafe = sell.totalPrice <= Math.min(balance, MAX_SCALP_RISK);
  return isPair && isSafe && gain > 0 ? [{ kind: "scalp", entries: [sell, buy], gain }] : [];
}

/** The most profitable deal among the live entries, if any. Each deal changes the next, so ask again after it. */
export function chooseDeal(
  position: Position,
  entries: readonly MarketEntry[],
  { buying, selling }: Permissions,
): Deal | undefined {
  const { ourId, balance, catalog } = position;
  const valuation = createValuation(position);
  const known = new Set(catalog.ingredients);
  const open = takeable(entries, ourId).filter(({ ingredient }) => known.has(ingredient));
  const deals = Object.values(groupBy(open, (entry) => entry.ingredient)).flatMap((lots) => {
    const sells = shortlist(
      lots.filter((lot) => lot.side === "SELL" && lot.totalPrice <= balance),
      1,
    );
    const buys = selling ? lots.filter((lot) => lot.side === "BUY") : [];
    const fillable = buys.filter((lot) => lot.quantity <= valuation.held(lot.ingredient));
    return [
      ...(buying ? sells.flatMap((entry) => purchase(entry, valuation, balance)) : []),
      ...shortlist(fillable, -1).flatMap((entry) => sale(entry, valuation)),
      ...shortlist(buys, -1).flatMap((buy) => sells.flatMap((sell) => scalp(sell, buy, balance))),
    ];
  });
  return maxBy(deals, ({ gain }) => gain);
}

/** The entries that complete an order for `recipe`, if together they cost less than the order brings. */
export function emergencyPurchase(
  position: Position,
  entries: readonly MarketEntry[],
  order: { readonly recipe: Recipe; readonly price: number },
): Deal | undefined {
  const sells = takeable(entries, position.ourId).filter(({ side }) => side === "SELL");
  const missing = shortfall(order.recipe.ingredients, position.stock);
  const lots = Object.entries(missing).map(([ingredient, units]) =>
    minBy(
      sells.filter((entry) => entry.ingredient === ingredient && entry.quantity >= units),
      (entry) => entry.totalPrice,
    ),
  );
  if (lots.length === 0 || !lots.every((lot) => lot !== undefined)) return undefined;

  // The dish also uses up units that we hold, which later orders may want.
  const valuation = createValuation(position);
  const displaced = Object.entries(order.recipe.ingredients).map(([ingredient, units]) =>
    valuation.givingUp(ingredient, Math.min(units, valuation.held(ingredient))),
  );
  const cost = sumBy(lots, (lot) => lot.totalPrice);
  const gain = order.price - cost - Math.max(...displaced);
  if (gain <= 0 || cost > position.balance) return undefined;
  return { kind: "emergency", entries: sortBy(lots, [(lot) => lot.totalPrice]), gain };
}
