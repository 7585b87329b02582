import { sortBy, sumBy, uniq } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { Recipe } from "../../../game/wire.ts";
import { usesOf } from "../../dishes.ts";
import { gradeOf } from "../demand/price-bands.ts";
import { type Costing, costingOf } from "../stock/costing.ts";

/** Dishes that could make the menu. */
export interface Selection {
  readonly recipes: readonly Recipe[];
  /** How many are of about each prestige. */
  readonly grades: readonly { readonly count: number; readonly grade: number }[];
  readonly costing: Costing;
}

/** The lengths of menu that are tried, as shares of the longest. */
const SHARES = [1, 0.9, 0.7, 0.45, 0.25, 0.12, 0.05, 0.02, 0.003];

/**
 * Menus of several lengths, the longest first: of the most prestigious dishes, and of those that are
 * cheapest to stock. A rare ingredient is dear, since it needs a margin of its own.
 */
export function selectionsOf(
  recipes: readonly Recipe[],
  catalog: Catalog,
  maxDishes: number,
  unitCost: (ingredient: string) => number,
): Selection[] {
  const uses = usesOf(recipes);
  const costs = new Map(
    Object.entries(uses).map(([name, count]) => [name, unitCost(name) * (1 + 2 / Math.sqrt(count))]),
  );
  const dishes = recipes.map((recipe) => ({
    recipe,
    needs: Object.entries(recipe.ingredients),
    grade: gradeOf(recipe.name, catalog),
    cost: sumBy(Object.entries(recipe.ingredients), ([name, units]) => units * (costs.get(name) as number)),
  }));
  const longest = Math.min(maxDishes, recipes.length);
  const lengths = uniq(SHARES.map((share) => Math.ceil(share * longest)));

  function prefixes(ranked: typeof dishes): Selection[] {
    const units = new Map<string, number>();
    const grades = new Map<number, { count: number; total: number }>();
    return ranked.slice(0, longest).flatMap(({ needs, grade }, i) => {
      for (const [name, count] of needs) units.set(name, (units.get(name) ?? 0) + count);
      const { count = 0, total = 0 } = grades.get(Math.round(grade)) ?? {};
      grades.set(Math.round(grade), { count: count + 1, total: total + grade });
      if (!lengths.includes(i + 1)) return [];
      return {
        recipes: ranked.slice(0, i + 1).map(({ recipe }) => recipe),
        grades: [...grades.values()].map((group) => ({
          count: group.count,
          grade: group.total / group.count,
        })),
        costing: costingOf(
          [...units].map(([name, used]) => ({ share: used / (i + 1), cost: unitCost(name) })),
        ),
      };
    });
  }
  const finest = prefixes(dishes.toSorted((a, b) => b.grade - a.grade)).reverse();
  const cheapest = prefixes(sortBy(dishes, ["cost"])).filter((one) => one.recipes.length < recipes.length);
  return [...finest, ...cheapest];
}
