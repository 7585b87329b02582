import { difference, isEqual, mapKeys } from "es-toolkit";
import type { Catalog } from "./catalog.ts";

export interface RecipeChanges {
  /** Each ingredient's new name, by its old one. */
  readonly renamed: Record<string, string>;
  readonly withdrawn: string[];
  readonly added: string[];
  /** Dishes that take other ingredients, a new name aside. */
  readonly altered: string[];
}

/** A new ingredient that is in exactly the dishes of one that has gone is the same one, renamed. */
export function compareRecipes(before: Catalog, after: Catalog): RecipeChanges {
  const [old, now] = [[...before.byName.keys()], [...after.byName.keys()]];
  const kept = old.filter((dish) => after.byName.has(dish));
  const usesOf = ({ byName }: Catalog, ingredient: string): string[] =>
    kept.filter((dish) => Object.hasOwn(byName.get(dish)?.ingredients ?? {}, ingredient));
  const newcomers = difference(after.ingredients, before.ingredients);
  const renamed = new Map(
    difference(before.ingredients, after.ingredients).flatMap((gone) => {
      const uses = usesOf(before, gone);
      const name = newcomers.find((one) => uses.length > 0 && isEqual(usesOf(after, one), uses));
      return name === undefined ? [] : [[gone, name] as const];
    }),
  );
  const isAltered = (dish: string): boolean =>
    !isEqual(
      mapKeys(before.byName.get(dish)?.ingredients ?? {}, (_, name) => renamed.get(name) ?? name),
      { ...after.byName.get(dish)?.ingredients },
    );
  return {
    renamed: Object.fromEntries(renamed),
    withdrawn: difference(old, now),
    added: difference(now, old),
    altered: kept.filter(isAltered),
  };
}
