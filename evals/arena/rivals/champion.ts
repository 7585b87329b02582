import type { Catalog } from "../../../game/catalog.ts";
import type { Random } from "../../../game/random.ts";
import { canCook, type Stock } from "../../../game/stock.ts";
import type { Bid, MenuItem } from "../../../game/tools.ts";
import type { Recipe } from "../../../game/wire.ts";
import { fitBasket } from "../../../strategy/basket.ts";
import { legalPrice } from "../../../strategy/menu.ts";
import { sample } from "../draw.ts";

/** The units in one portion of each recipe. */
export function needsOf(recipes: readonly Recipe[]): Stock {
  const needs = new Map<string, number>();
  for (const { ingredients } of recipes)
    for (const name in ingredients) needs.set(name, (needs.get(name) ?? 0) + (ingredients[name] ?? 0));
  return Object.fromEntries(needs);
}

/** Bids for so many portions, scaled down to the balance. */
export function basketFor(needs: Stock, portions: number, bid: number, balance: number): Bid[] {
  const bids = Object.entries(needs).map(([ingredient, units]) => ({
    ingredient,
    bid,
    quantity: Math.ceil(portions * units),
  }));
  return fitBasket(bids, balance);
}

/** The real champion's basket: five portions of 50 random recipes, at 2 a unit. */
export function championBids(catalog: Catalog, balance: number, random: Random): Bid[] {
  return basketFor(needsOf(sample(catalog.recipes, 50, random)), 5, 2, balance);
}

/** Its menu: every dish that it can cook, priced by prestige. */
export function championMenu(catalog: Catalog, stock: Stock): MenuItem[] {
  return catalog.recipes
    .filter((recipe) => canCook(recipe, stock))
    .map(({ name, prestige }) => ({ name, price: legalPrice(5.3 * (prestige + 1)) }));
}
