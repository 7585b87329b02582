import { differenceWith, isEqual, mapValues, pickBy, union } from "es-toolkit";
import type { Catalog } from "./catalog.ts";
import { MAX_PRICE } from "./rules.ts";
import type { Bid } from "./tools.ts";
import type { Recipe } from "./wire.ts";

/** What our calls must keep to. The server's refusals teach some limits, and a person sets others. */
export interface Limits {
  readonly minPrice: number;
  readonly maxPrice: number;
  /** Every price is a multiple of this. */
  readonly priceStep: number;
  /** The highest price of each dish that has a cap of its own. */
  readonly dishCaps: Readonly<Record<string, number>>;
  readonly minDishes: number;
  readonly maxDishes: number;
  /** For one unit, like `maxBid`. */
  readonly minBid: number;
  readonly maxBid: number;
  readonly bidStep: number;
  /** Of one ingredient in a basket, like `maxQuantity`. */
  readonly minQuantity: number;
  readonly maxQuantity: number;
  readonly quantityStep: number;
  readonly minLines: number;
  /** The ingredients in a basket, like `minLines`. */
  readonly maxLines: number;
  /** The lines that one ingredient may take in a basket. */
  readonly maxLinesEach: number;
  readonly minUnits: number;
  /** The units in a basket, like `minUnits`. */
  readonly maxUnits: number;
  readonly minSpend: number;
  /** The cost of a basket, like `minSpend`. */
  readonly maxSpend: number;
  /** The balance that no purchase may touch. */
  readonly reserve: number;
  readonly isBiddingPaused: boolean;
  /** Never bought, and in no dish on the menu. */
  readonly bannedIngredients: readonly string[];
  readonly bannedDishes: readonly string[];
  /** The ids of the restaurants that we neither write to nor trade with. */
  readonly blockedRivals: readonly number[];
}

/** The game's usual rules. `Infinity` is not JSON, so limits are stored as a `Partial<Limits>`. */
export const NO_LIMITS: Limits = {
  minPrice: 1,
  maxPrice: MAX_PRICE,
  priceStep: 1,
  dishCaps: {},
  minDishes: 1,
  maxDishes: Infinity,
  minBid: 1,
  maxBid: Infinity,
  bidStep: 1,
  minQuantity: 1,
  maxQuantity: Infinity,
  quantityStep: 1,
  minLines: 1,
  maxLines: Infinity,
  maxLinesEach: Infinity,
  minUnits: 1,
  maxUnits: Infinity,
  minSpend: 1,
  maxSpend: Infinity,
  reserve: 0,
  isBiddingPaused: false,
  bannedIngredients: [],
  bannedDishes: [],
  blockedRivals: [],
};

export const FLOORS = [
  "minPrice",
  "priceStep",
  "minDishes",
  "minBid",
  "bidStep",
  "minQuantity",
  "quantityStep",
  "minLines",
  "minUnits",
  "minSpend",
  "reserve",
] as const;
export const CEILINGS = [
  "maxPrice",
  "maxDishes",
  "maxBid",
  "maxQuantity",
  "maxLines",
  "maxLinesEach",
  "maxUnits",
  "maxSpend",
] as const;

/** The strictest of each limit. A floor above its ceiling leaves no price or bid, so nothing is listed or bought. */
export function combineLimits(...parts: readonly Partial<Limits>[]): Limits {
  const all = [NO_LIMITS, ...parts];
  const values = <Name extends keyof Limits>(name: Name): Limits[Name][] =>
    all.map((part) => part[name] ?? NO_LIMITS[name]);
  return {
    ...NO_LIMITS,
    ...Object.fromEntries(FLOORS.map((name) => [name, Math.max(...values(name))])),
    ...Object.fromEntries(CEILINGS.map((name) => [name, Math.min(...values(name))])),
    dishCaps: values("dishCaps").reduce(lowerCaps),
    isBiddingPaused: values("isBiddingPaused").includes(true),
    bannedIngredients: values("bannedIngredients").reduce(union),
    bannedDishes: values("bannedDishes").reduce(union),
    blockedRivals: values("blockedRivals").reduce(union),
  };
}

function lowerCaps(caps: Limits["dishCaps"], others: Limits["dishCaps"]): Limits["dishCaps"] {
  return { ...caps, ...mapValues(others, (cap, dish) => Math.min(cap, caps[dish] ?? cap)) };
}

/** The strictest of each limit, without those that restrict nothing. */
export function mergeLimits(...parts: readonly Partial<Limits>[]): Partial<Limits> {
  return pickBy(combineLimits(...parts), (value, name) => !isEqual(value, NO_LIMITS[name]));
}

/** Each limit by itself, and each name of a list by itself. */
export function splitLimits(limits: Partial<Limits>): Partial<Limits>[] {
  return Object.entries(mergeLimits(limits)).flatMap(([name, value]): Partial<Limits>[] =>
    Array.isArray(value) ? value.map((one) => ({ [name]: [one] })) : [{ [name]: value }],
  );
}

export function withoutLimits(limits: Partial<Limits>, lifted: Partial<Limits>): Partial<Limits> {
  return mergeLimits(...differenceWith(splitLimits(limits), splitLimits(lifted), isEqual));
}

export function isAllowed({ name, ingredients }: Recipe, limits: Limits): boolean {
  return (
    !limits.bannedDishes.includes(name) &&
    !limits.bannedIngredients.some((ingredient) => Object.hasOwn(ingredients, ingredient))
  );
}

/** The recipes that may go on a menu. */
export function allowedRecipes({ recipes }: Catalog, limits: Limits): Recipe[] {
  return recipes.filter((recipe) => isAllowed(recipe, limits));
}

/** The lowest and the highest allowed price. */
export function priceRange({ minPrice, maxPrice, priceStep }: Limits): [number, number] {
  return [Math.ceil(minPrice / priceStep) * priceStep, Math.floor(maxPrice / priceStep) * priceStep];
}

/** The highest allowed price of one dish. */
export function capOf(dish: string, limits: Limits): number {
  const cap = Object.hasOwn(limits.dishCaps, dish) ? limits.dishCaps[dish] : undefined;
  return priceRange({ ...limits, maxPrice: Math.min(limits.maxPrice, cap ?? Infinity) })[1];
}

/** The nearest allowed price. */
export function allowedPrice(price: number, limits: Limits): number {
  const [lowest, highest] = priceRange(limits);
  return Math.min(highest, Math.max(lowest, Math.round(price / limits.priceStep) * limits.priceStep));
}

/** The nearest allowed price of one dish. */
export function dishPrice(dish: string, price: number, limits: Limits): number {
  return Math.min(allowedPrice(price, limits), capOf(dish, limits));
}

/** The lowest allowed bid, and the fewest units that a line may ask for. */
export function smallestLot({ minBid, bidStep, minQuantity, quantityStep }: Limits): Omit<Bid, "ingredient"> {
  return {
    bid: Math.ceil(minBid / bidStep) * bidStep,
    quantity: Math.ceil(minQuantity / quantityStep) * quantityStep,
  };
}

/** The most that a basket may cost. */
export function auctionBudget(balance: number, { reserve, maxSpend, isBiddingPaused }: Limits): number {
  return isBiddingPaused ? 0 : Math.max(0, Math.min(maxSpend, balance - reserve));
}
