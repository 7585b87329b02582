import { isEqual } from "es-toolkit";
import type { Limits } from "../game/limits.ts";
import { LISTING_FEE } from "../game/rules.ts";
import type { ToolCall } from "../game/tools.ts";
import type { MarketEntry } from "../game/wire.ts";
import { type Bounds, limitBasket, limitMenu } from "./within-limits.ts";

type Entry = Pick<MarketEntry, "createdByRestaurantId" | "side" | "ingredient" | "totalPrice">;

/** Whether we may take a rival's entry. A banned ingredient may still be sold. */
export function mayTake(entry: Entry, limits: Limits, balance: number): boolean {
  if (limits.blockedRivals.includes(entry.createdByRestaurantId)) return false;
  return entry.side === "BUY" || mayBuy(entry.ingredient, entry.totalPrice, limits, balance);
}

function mayBuy(ingredient: string, cost: number, limits: Limits, balance: number): boolean {
  return !limits.bannedIngredients.includes(ingredient) && keepsReserve(cost, limits, balance);
}

/** With no reserve, whether we can pay is for the server to say. */
function keepsReserve(cost: number, { reserve }: Limits, balance: number): boolean {
  return reserve === 0 || balance - cost >= reserve;
}

/** The last check on every call, whoever made it. An order that was taken is cooked and served whatever the limits. */
export function isWithinLimits(
  { name, args }: ToolCall,
  bounds: Bounds,
  entries: ReadonlyMap<number, Entry>,
): boolean {
  const { limits, balance } = bounds;
  switch (name) {
    case "save_menu":
      return isEqual(limitMenu(args.items, bounds), args.items);
    case "closed_bid":
      return isEqual(limitBasket(args.bids, bounds), args.bids);
    case "send_message":
      return !limits.blockedRivals.includes(args.recipient_id);
    case "create_market_entry":
      return args.side === "SELL"
        ? keepsReserve(LISTING_FEE, limits, balance)
        : mayBuy(args.ingredient_name, LISTING_FEE + args.price, limits, balance);
    case "execute_transaction": {
      const entry = entries.get(args.market_entry_id);
      return entry === undefined || mayTake(entry, limits, balance);
    }
    default:
      return true;
  }
}
