import { sortBy } from "es-toolkit";
import { median } from "simple-statistics";
import { LISTING_FEE } from "../../game/rules.ts";
import type { ToolArgs } from "../../game/tools.ts";
import { isLive, type MarketEntry } from "../../game/wire.ts";
import { isSound, leastToTake } from "./limits.ts";
import { createValuation, type Position, type Valuation } from "./valuation.ts";

export interface Listings {
  readonly list: readonly ToolArgs<"create_market_entry">[];
  /** Our live entries whose units are now worth more to us than their price. */
  readonly withdraw: readonly MarketEntry[];
}

const MAX_LISTINGS = 8;
const RECENT_ENTRIES = 300;
/** Counted as unsold beside the real ones, so that one lucky sale does not start us listing. */
const DOUBT = 10;

/** How SELL entries have lately fared. In the real game 6 of 4,305 entries traded, so the fee usually wins. */
function recentTrade(
  entries: readonly MarketEntry[],
): { chance: number; unitPrice: number; quantity: number } | undefined {
  const ended = sortBy(
    entries.filter((entry) => entry.side === "SELL" && !isLive(entry) && isSound(entry, entry.totalPrice)),
    ["id"],
  ).slice(-RECENT_ENTRIES);
  const sold = ended.filter(({ status }) => status === "closed");
  if (sold.length === 0) return undefined;
  return {
    chance: sold.length / (ended.length + DOUBT),
    unitPrice: median(sold.map((entry) => entry.totalPrice / entry.quantity)),
    quantity: Math.ceil(median(sold.map((entry) => entry.quantity))),
  };
}

function isUnderpriced(entry: MarketEntry, valuation: Valuation): boolean {
  return valuation.givingUp(entry.ingredient, entry.quantity) > entry.totalPrice;
}

/** What surplus to list and what to withdraw. `entries` includes ended ones, which show whether a listing pays. */
export function reviewListings(position: Position, entries: readonly MarketEntry[]): Listings {
  const ours = entries.filter(
    (entry) => isLive(entry) && entry.side === "SELL" && entry.createdByRestaurantId === position.ourId,
  );
  const valuation = createValuation(position);
  const withdraw = ours.filter((entry) => isUnderpriced(entry, valuation));
  const trade = recentTrade(entries);
  if (!trade || position.remaining <= 0) return { list: [], withdraw };

  const { chance, unitPrice, quantity } = trade;
  const price = Math.floor(unitPrice * quantity);
  const listed = new Set(ours.map(({ ingredient }) => ingredient));
  const surplus = position.catalog.ingredients
    .filter(
      (ingredient) => !listed.has(ingredient) && leastToTake(valuation, { ingredient, quantity }) <= price,
    )
    .map((ingredient) => ({ ingredient, gain: chance * (price - valuation.givingUp(ingredient, quantity)) }))
    .filter(({ gain }) => gain > LISTING_FEE);
  const room = Math.min(MAX_LISTINGS - ours.length, Math.floor(position.balance / LISTING_FEE));
  const list = sortBy(surplus, [({ gain }) => -gain])
    .slice(0, Math.max(0, room))
    .map(({ ingredient }) => ({ side: "SELL" as const, ingredient_name: ingredient, quantity, price }));
  return { list, withdraw };
}
