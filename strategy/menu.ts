import { clamp } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import { MAX_PRICE } from "../game/rules.ts";
import { canCookDish, type Stock } from "../game/stock.ts";
import type { Service } from "./strategy.ts";

/** The nearest price that the server accepts. */
export function legalPrice(price: number): number {
  return clamp(Math.round(price), 1, MAX_PRICE);
}

/** The dishes of a menu that `stock` can cook at least once. */
export function cookable<Dish extends { readonly name: string }>(
  menu: readonly Dish[],
  catalog: Catalog,
  stock: Stock,
): Dish[] {
  return menu.filter(({ name }) => canCookDish(catalog, name, stock));
}

export function hasNothingToCook({ plan, catalog, stock }: Service): boolean {
  return !plan.menu.some(({ name }) => canCookDish(catalog, name, stock));
}
