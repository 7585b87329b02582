import type { Catalog } from "./catalog.ts";
import type { Recipe } from "./wire.ts";

/** Units by ingredient. A count can be 0. */
export type Stock = Readonly<Record<string, number>>;

export function canCook(recipe: Recipe, stock: Stock): boolean {
  for (const ingredient in recipe.ingredients) {
    if ((stock[ingredient] ?? 0) < (recipe.ingredients[ingredient] ?? 0)) return false;
  }
  return true;
}

/** A dish that the catalog lacks cannot be cooked. */
export function canCookDish(catalog: Catalog, dish: string, stock: Stock): boolean {
  const recipe = catalog.byName.get(dish);
  return recipe !== undefined && canCook(recipe, stock);
}

/** `stock + times × change`. */
export function addStock(stock: Stock, change: Stock, times = 1): Stock {
  const result = { ...stock };
  for (const [ingredient, units] of Object.entries(change)) {
    result[ingredient] = (result[ingredient] ?? 0) + times * units;
  }
  return result;
}

/** What `stock` lacks of `wanted`. */
export function shortfall(wanted: Stock, stock: Stock): Stock {
  return Object.fromEntries(
    Object.entries(wanted)
      .map(([ingredient, units]) => [ingredient, units - (stock[ingredient] ?? 0)] as const)
      .filter(([, missing]) => missing > 0),
  );
}

export function totalUnits(stock: Stock): number {
  return Object.values(stock).reduce((total, units) => total + units, 0);
}
