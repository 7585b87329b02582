import type { Recipe } from "./wire.ts";

export interface Catalog {
  /** In the server's order. */
  readonly recipes: readonly Recipe[];
  readonly ingredients: readonly string[];
  readonly byName: ReadonlyMap<string, Recipe>;
}

export function createCatalog(recipes: readonly Recipe[]): Catalog {
  return {
    recipes,
    ingredients: [...new Set(recipes.flatMap((recipe) => Object.keys(recipe.ingredients)))].sort(),
    byName: new Map(recipes.map((recipe) => [recipe.name, recipe])),
  };
}

export function isSafe(recipe: Recipe, intolerances: readonly string[]): boolean {
  return !intolerances.some((ingredient) => Object.hasOwn(recipe.ingredients, ingredient));
}
