import { countBy, minBy } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import { allowedRecipes, type Limits, priceRange } from "../game/limits.ts";
import type { Recipe } from "../game/wire.ts";

/** How many of the recipes use each ingredient. */
export function usesOf(recipes: readonly Recipe[]): Record<string, number> {
  return countBy(
    recipes.flatMap(({ ingredients }) => Object.keys(ingredients)),
    (ingredient) => ingredient,
  );
}

/** The recipes that may be listed together. Where a basket is short, its least used ingredients go first. */
export function listableRecipes(catalog: Catalog, limits: Limits): Recipe[] {
  const [lowest, highest] = priceRange(limits);
  let recipes = lowest <= highest && limits.maxDishes >= 1 ? allowedRecipes(catalog, limits) : [];
  const lines = Math.min(limits.maxLines, limits.maxUnits / limits.minQuantity);
  while (lines < catalog.ingredients.length) {
    const uses = Object.entries(usesOf(recipes));
    const [rarest] = minBy(uses, ([, count]) => count) ?? [];
    if (uses.length <= lines || rarest === undefined) break;
    recipes = recipes.filter(({ ingredients }) => !Object.hasOwn(ingredients, rarest));
  }
  return recipes;
}
