import { clamp } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { MenuItem } from "../../../game/tools.ts";

/** Dishes of one menu with about the same price and prestige, which the model treats as one. */
export interface PriceBand {
  readonly count: number;
  readonly price: number;
  /** Prestige, in standard deviations from the usual. */
  readonly grade: number;
}

export interface NamedBand extends PriceBand {
  readonly names: readonly string[];
}

const PRESTIGE = { usual: 62, spread: 17 };

/** An unknown dish counts as a usual one. */
export function gradeOf(name: string, catalog: Catalog): number {
  const prestige = catalog.byName.get(name)?.prestige ?? PRESTIGE.usual;
  return clamp((prestige - PRESTIGE.usual) / PRESTIGE.spread, -4, 4);
}

export function priceBandsOf(menu: readonly MenuItem[], catalog: Catalog): NamedBand[] {
  const bands = new Map<number, { names: string[]; prices: number; grades: number }>();
  for (const { name, price: listed } of menu) {
    const price = Math.max(1, listed);
    const grade = gradeOf(name, catalog);
    const key = 16 * Math.round(Math.sqrt(price) / 2) + Math.round(grade / 1.3);
    const band = bands.get(key) ?? { names: [], prices: 0, grades: 0 };
    band.names.push(name);
    band.prices += price;
    band.grades += grade;
    bands.set(key, band);
  }
  return [...bands.values()].map(({ names, prices, grades }) => ({
    names,
    count: names.length,
    price: prices / names.length,
    grade: grades / names.length,
  }));
}

/** Spreads a figure for each band evenly over its dishes. */
export function byDish(bands: readonly NamedBand[], totalOf: (band: number) => number): Map<string, number> {
  const each = new Map<string, number>();
  bands.forEach(({ names, count }, band) => {
    const total = totalOf(band);
    for (const name of names) each.set(name, total / count);
  });
  return each;
}
