import { isEqual, minBy } from "es-toolkit";
import {
  allowedRecipes,
  capOf,
  combineLimits,
  type Limits,
  priceRange,
  smallestLot,
} from "../../game/limits.ts";
import type { Bounds } from "../within-limits.ts";
import { BASKET, type Line, type ListTool, MENU } from "./lists.ts";

/** A total is learned to within one line, so a test of it goes well beyond. */
const BEYOND_A_TOTAL = 1.1;

/**
 * The smallest calls that break one learned limit and keep to the others, which are in `bounds`. If the server
 * accepts them all, the limit has been lifted. There are none for a limit that the others make idle.
 */
export function testsOf(one: Partial<Limits>, bounds: Bounds): { tool: ListTool; lines: Line[] }[] {
  const { limits: others, catalog } = bounds;
  const limits = combineLimits(others, one);
  const [lowest, highest] = priceRange(limits);
  const [banned] = one.bannedIngredients ?? [];
  const dishes = allowedRecipes(catalog, others)
    .filter(({ ingredients }) => banned === undefined || Object.hasOwn(ingredients, banned))
    .map(({ name }) => name);
  const ingredients = catalog.ingredients.filter((name) => !others.bannedIngredients.includes(name));

  const capped = minBy(Object.keys(one.dishCaps ?? {}), (dish) => capOf(dish, limits));
  const top = capped === undefined ? highest : capOf(capped, limits);
  const price = one.minPrice
    ? lowest - others.priceStep
    : top + (one.maxPrice || capped ? others.priceStep : 0);
  const length = one.minDishes ? one.minDishes - 1 : (one.maxDishes ?? 0) + 1;
  const menu = (one.bannedDishes ?? (capped ? [capped] : dishes.slice(0, length))).map((name) => ({
    name,
    price: one.priceStep ? highest - 1 : price,
    quantity: 1,
  }));

  const lot = smallestLot(limits);
  const beyond = (least: number, unit: number, floor?: number, ceiling?: number, step?: number): number =>
    ceiling ? ceiling + unit : least + (floor ? -unit : step ? 1 : 0);
  const bid = beyond(lot.bid, others.bidStep, one.minBid, one.maxBid, one.bidStep);
  const total = one.maxUnits ?? (one.maxSpend && one.maxSpend / bid);
  const names =
    one.bannedIngredients ?? ingredients.slice(0, total ? others.maxLines : (one.maxLines ?? 0) + 1);
  const least = beyond(lot.quantity, others.quantityStep, one.minQuantity, one.maxQuantity, one.quantityStep);
  const quantity = total ? Math.ceil((total * BEYOND_A_TOTAL + 1) / names.length) : least;
  const basket = (one.maxLinesEach ? [...names, ...names] : names).map((name) => ({
    name,
    price: bid,
    quantity,
  }));

  return [
    { tool: BASKET, lines: BASKET.fit(basket, bounds) },
    { tool: MENU, lines: MENU.fit(menu, bounds) },
  ].filter(({ tool, lines }) => !isEqual(tool.fit(lines, { ...bounds, limits }), lines));
}
