import { maxBy } from "es-toolkit";
import type { Catalog } from "../../../../game/catalog.ts";
import { shortfall } from "../../../../game/stock.ts";
import { type Bid, basketUnits, type MenuItem } from "../../../../game/tools.ts";
import { fitBasket } from "../../../../strategy/basket.ts";
import { legalPrice } from "../../../../strategy/menu.ts";
import type { Rival, Situation, TurnRecord } from "../../../../strategy/strategy.ts";
import { needsOf } from "../champion.ts";

// What the reacting rivals share: each buys plenty for whatever it lists, so that only its tactic is on trial.

export const OPENING_PRICE = 800;
const MARGIN = 2;
/** The busiest turn so far counts for this much less with each turn that passes. */
const FADING = 0.85;

export interface Kitchen {
  /** The orders in a busy turn. */
  readonly orders: number;
  readonly bid: number;
  readonly last?: TurnRecord;
}

export const NEW_KITCHEN: Kitchen = { orders: 60, bid: 1 };

export function learnKitchen({ orders, bid }: Kitchen, last: TurnRecord): Kitchen {
  const taken = last.restaurants.find(({ id }) => id === last.ourId)?.orders?.length ?? 0;
  // A line that asks for far more than any menu needs is a corner, and is never filled in full.
  const needed = last.ourAuction?.bids.filter((line) => line.bid === bid) ?? [];
  const wasShort = Object.keys(shortfall(basketUnits(needed), last.ourAuction?.won ?? {})).length > 0;
  return { orders: Math.max(FADING * orders, taken), bid: wasShort ? bid + 1 : bid, last };
}

export function leaderOf({ rivals }: Situation): Rival | undefined {
  return maxBy(
    rivals.filter(({ menu }) => menu.length > 0),
    ({ balance }) => balance,
  );
}

export function everythingAt({ recipes }: Catalog, priceOf: (dish: string) => number): MenuItem[] {
  return recipes.map(({ name }) => ({ name, price: legalPrice(priceOf(name)) }));
}

export function stocked(
  menu: readonly MenuItem[],
  { orders, bid }: Kitchen,
  { catalog, balance }: Situation,
): { menu: readonly MenuItem[]; bids: Bid[] } {
  const needs = needsOf(menu.flatMap(({ name }) => catalog.byName.get(name) ?? []));
  const bids = Object.entries(needs).map(([ingredient, inOnePortion]) => {
    const units = (inOnePortion * MARGIN * orders) / menu.length;
    return { ingredient, bid, quantity: Math.ceil(1 + units + Math.sqrt(units)) };
  });
  return { menu, bids: fitBasket(bids, balance) };
}
