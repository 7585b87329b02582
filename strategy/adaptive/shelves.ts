import { clamp } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { MenuItem } from "../../game/tools.ts";

/** Dishes of one menu with about the same price and prestige, which the model treats as one. */
export interface Shelf {
  readonly count: number;
  readonly price: number;
  /** Prestige, in standard deviations from the usual. */
  readonly grade: number;
}

export interface NamedShelf extends Shelf {
  readonly names: readonly string[];
}

const PRESTIGE = { usual: 62, spread: 17 };

/** An unknown dish counts as a usual one. */
export function gradeOf(name: string, catalog: Catalog): number {
  const prestige = catalog.byName.get(name)?.prestige ?? PRESTIGE.usual;
  return clamp((prestige - PRESTIGE.usual) / PRESTIGE.spread, -4, 4);
}

export function shelve(menu: readonly MenuItem[], catalog: Catalog): NamedShelf[] {
  const shelves = new Map<number, { names: string[]; prices: number; grades: number }>();
  for (const { name, price: listed } of menu) {
    const [price, grade] = [Math.max(1, listed), gradeOf(name, catalog)];
    const key = 16 * Math.round(Math.sqrt(price) / 2) + Math.round(grade);
    const shelf = shelves.get(key) ?? { names: [], prices: 0, grades: 0 };
    shelf.names.push(name);
    shelf.prices += price;
    shelf.grades += grade;
    shelves.set(key, shelf);
  }
  return [...shelves.values()].map(({ names, prices, grades }) => ({
    names,
    count: names.length,
    price: prices / names.length,
    grade: grades / names.length,
  }));
}
