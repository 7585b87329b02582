import type { Catalog } from "../../game/catalog.ts";
import { addStock, type Stock } from "../../game/stock.ts";
import { levelsOf } from "../estimate.ts";
import type { Plan } from "../plan.ts";
import { chanceOfReaching, demandOf, expectedSales } from "../sales.ts";

/** Where we stand, for any strategy's plan. */
export interface Position {
  readonly ourId: number;
  readonly catalog: Catalog;
  /**
   * Before service, the plan from before the auction: it still holds the dishes that a purchase could
   * bring back. In service the menu is fixed, so the plan that customers see.
   */
  readonly plan: Plan;
  /** What no order has taken yet, the units that we have listed included. */
  readonly stock: Stock;
  readonly balance: number;
  /** The share of this turn's customers still to come: 1 before service, 0 after the last. */
  readonly remaining: number;
}

/** The expected revenue that units add or take away. Both are 0 or more. */
export interface Valuation {
  held(ingredient: string): number;
  gaining(ingredient: string, units: number): number;
  /** Infinite for more units than we hold. */
  givingUp(ingredient: string, units: number): number;
}

const NEGLIGIBLE = 1e-4;

export function createValuation({ plan, catalog, stock, remaining }: Position): Valuation {
  const demand = demandOf(plan.menu, catalog);
  const levels = levelsOf(plan.expected.orders).map((level) => ({
    ...level,
    factor: level.factor * remaining,
  }));
  const peak = Math.max(...levels.map(({ factor }) => factor));
  const revenueWith = (units: Stock): number => expectedSales(demand, levels, units).revenue;
  const held = (ingredient: string): number =>
    Object.hasOwn(stock, ingredient) ? (stock[ingredient] ?? 0) : 0;
  let base: number | undefined;

  function change(ingredient: string, units: number): number {
    const need = demand.needs.find((one) => one.ingredient === ingredient);
    const fewest = held(ingredient) + Math.min(0, units);
    if (!need || chanceOfReaching(fewest / need.portion + 1, need.orders * peak) < NEGLIGIBLE) return 0;
    base ??= revenueWith(stock);
    return revenueWith(addStock(stock, { [ingredient]: units })) - base;
  }

  return {
    held,
    gaining: (ingredient, units) => Math.max(0, change(ingredient, units)),
    givingUp: (ingredient, units) =>
      units > held(ingredient) ? Infinity : Math.max(0, -change(ingredient, -units)),
  };
}
