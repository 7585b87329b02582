import { isEqual } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import { counted, figure } from "../game/figures.ts";
import { type Limits, NO_LIMITS } from "../game/limits.ts";
import { describeLimits } from "../game/standing-orders.ts";
import type { Plan } from "./plan.ts";
import { limitMenu } from "./within-limits.ts";

/** The limits on a menu in words, or an empty text under the usual rules. */
export function describeMenuLimits(limits: Limits): string {
  const { minPrice, maxPrice, priceStep, dishCaps, minDishes, maxDishes, bannedIngredients, bannedDishes } =
    limits;
  return [
    minPrice > NO_LIMITS.minPrice && `prices of at least ${figure(minPrice)}`,
    maxPrice < NO_LIMITS.maxPrice && `prices of at most ${figure(maxPrice)}`,
    priceStep > 1 && `prices in steps of ${figure(priceStep)}`,
    ...describeLimits({ dishCaps, minDishes }),
    maxDishes < Infinity && `at most ${counted(maxDishes, "dish", "dishes")}`,
    ...[...bannedIngredients, ...bannedDishes].map((name) => `no ${name}`),
  ]
    .filter(Boolean)
    .join("; ");
}

/** False if the menu breaks these limits, or was chosen within others: then another menu may be better. */
export function suitsLimits({ menu, menuLimits }: Plan, catalog: Catalog, limits: Limits): boolean {
  const known = menu.filter(({ name }) => catalog.byName.has(name));
  const isWithin = isEqual(limitMenu(known, { limits, catalog }), known);
  return isWithin && (menuLimits === undefined || menuLimits === describeMenuLimits(limits));
}
