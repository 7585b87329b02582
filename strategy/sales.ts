import { sumBy } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import type { Stock } from "../game/stock.ts";
import { type Level, normalBelow } from "./estimate.ts";
import type { Plan } from "./plan.ts";

const STEPS = 6;

/** The chance that Poisson demand reaches `count`, by Wilson and Hilferty's approximation. */
export function chanceOfReaching(count: number, mean: number): number {
  if (count <= 0) return 1;
  const z = (Math.cbrt(mean / count) - 1 + 1 / (9 * count)) * 3 * Math.sqrt(count);
  return normalBelow(z);
}

/** One ingredient's part in a menu. */
export interface Need {
  readonly ingredient: string;
  /** The most units that one dish takes. */
  readonly portion: number;
  /** The expected orders for dishes that use it. */
  orders: number;
  /** What those orders pay. */
  revenue: number;
}

/** A menu's demand, indexed by ingredient. */
export interface Demand {
  readonly needs: readonly Need[];
  readonly dishes: readonly { orders: number; price: number; uses: readonly number[] }[];
}

export function demandOf(menu: Plan["menu"], catalog: Catalog): Demand {
  const needs: { -readonly [Key in keyof Need]: Need[Key] }[] = [];
  const positions = new Map<string, number>();
  const dishes = menu.map(({ name, price, expectedOrders: orders }) => {
    const uses = Object.entries(catalog.byName.get(name)?.ingredients ?? {}).map(([ingredient, units]) => {
      const position = positions.get(ingredient) ?? needs.length;
      const need = needs[position] ?? { ingredient, portion: 0, orders: 0, revenue: 0 };
      need.portion = Math.max(need.portion, units);
      need.orders += orders;
      need.revenue += orders * price;
      needs[position] = need;
      positions.set(ingredient, position);
      return position;
    });
    return { orders, price, uses };
  });
  return { needs, dishes };
}

export interface Sales {
  readonly revenue: number;
  /** What the orders that find an ingredient gone would have paid. */
  readonly missed: number;
}

/** Follows service in a few steps: an order is served while all of its ingredients last. */
function revenueAt(factor: number, { dishes }: Demand, portions: readonly number[]): number {
  const asked = new Float64Array(portions.length);
  const pace = new Float64Array(portions.length);
  const left = new Float64Array(portions.length);
  let revenue = 0;
  // Step 0 only finds the opening pace.
  for (let step = 0; step <= STEPS; step++) {
    portions.forEach((held, i) => {
      left[i] = 1 - chanceOfReaching(held, (asked[i] as number) + (pace[i] as number) / 2);
    });
    pace.fill(0);
    for (const { orders, price, uses } of dishes) {
      let served = (orders * factor) / STEPS;
      for (const i of uses) served *= left[i] as number;
      if (served === 0) continue;
      for (const i of uses) (pace[i] as number) += served / (left[i] as number);
      if (step > 0) revenue += served * price;
    }
    if (step > 0) for (let i = 0; i < asked.length; i++) (asked[i] as number) += pace[i] as number;
  }
  return revenue;
}

/** What a pooled stock is expected to earn against a menu's demand. */
export function expectedSales(demand: Demand, levels: readonly Level[], stock: Stock): Sales {
  const portions = demand.needs.map(({ ingredient, portion }) => {
    const units = stock[ingredient] ?? 0;
    return units > 0 ? Math.max(1, Math.floor(units / portion)) : 0;
  });
  const revenue = sumBy(levels, ({ factor, weight }) => weight * revenueAt(factor, demand, portions));
  const ordered =
    sumBy(levels, ({ factor, weight }) => weight * factor) *
    sumBy(demand.dishes, ({ orders, price }) => orders * price);
  return { revenue, missed: Math.max(0, ordered - revenue) };
}
