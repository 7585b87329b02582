import { clamp, difference, groupBy, maxBy, memoize, minBy, sortBy, sumBy } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import {
  allowedRecipes,
  auctionBudget,
  capOf,
  dishPrice,
  isAllowed,
  type Limits,
  priceRange,
} from "../game/limits.ts";
import type { Bid, MenuItem } from "../game/tools.ts";
import { fitBasket, growBasket, widenBasket } from "./basket.ts";
import { largestFitting } from "./search.ts";

// Whatever a strategy or a person plans passes through here. What is already within the limits comes back unchanged.

type Dish = MenuItem & { readonly expectedOrders?: number };

/** What the limits are applied against. */
export interface Bounds {
  readonly limits: Limits;
  readonly catalog: Catalog;
  readonly balance: number;
}

const takingsOf = ({ price, expectedOrders }: Dish): number => price * (expectedOrders || Number.EPSILON);

/** Drops what is banned or no longer a recipe, moves each price into range, and keeps the best earners. */
export function limitMenu<Item extends Dish>(menu: readonly Item[], bounds: Omit<Bounds, "balance">): Item[] {
  const { limits, catalog } = bounds;
  const [lowest] = priceRange(limits);
  const allowed = menu.flatMap((dish) => {
    const recipe = catalog.byName.get(dish.name);
    const price = dishPrice(dish.name, dish.price, limits);
    return recipe && isAllowed(recipe, limits) && price >= lowest ? { ...dish, price } : [];
  });
  const best = new Set(allowed.toSorted((a, b) => takingsOf(b) - takingsOf(a)).slice(0, limits.maxDishes));
  return lengthened(
    allowed.filter((dish) => best.has(dish)),
    bounds,
  );
}

/** A menu that is too short gains the dishes that need least other stock, at prices that draw fewest customers. */
function lengthened<Item extends Dish>(menu: Item[], { limits, catalog }: Omit<Bounds, "balance">): Item[] {
  const [first] = menu;
  const lacking = Math.min(limits.minDishes, limits.maxDishes) - menu.length;
  if (!first || lacking <= 0) return menu;
  const listed = new Set(menu.map(({ name }) => name));
  const partsOf = (name: string): string[] => Object.keys(catalog.byName.get(name)?.ingredients ?? {});
  const stocked = new Set([...listed].flatMap(partsOf));
  const others = allowedRecipes(catalog, limits)
    .map(({ name }) => ({ ...first, name, price: capOf(name, limits) }))
    .filter(({ name, price }) => !listed.has(name) && price >= priceRange(limits)[0])
    .map((dish) => ("expectedOrders" in dish ? { ...dish, expectedOrders: 0 } : dish));
  const unstocked = ({ name }: Dish): number => partsOf(name).filter((part) => !stocked.has(part)).length;
  return [...menu, ...sortBy(others, [unstocked]).slice(0, lacking)];
}

/** Drops what is banned or no longer sold, moves bids and quantities into range, and brings the whole to an allowed size. */
export function limitBasket(bids: readonly Bid[], { limits, catalog, balance }: Bounds): Bid[] {
  // Counted in whole steps, the rules on steps need no more care.
  const { bidStep, quantityStep } = limits;
  const inSteps = fitInRange(
    bids.map((line) => ({
      ...line,
      bid: Math.ceil(line.bid / bidStep),
      quantity: Math.ceil(line.quantity / quantityStep),
    })),
    catalog,
    {
      ...limits,
      minBid: Math.ceil(limits.minBid / bidStep),
      maxBid: Math.floor(limits.maxBid / bidStep),
      minQuantity: Math.ceil(limits.minQuantity / quantityStep),
      maxQuantity: Math.floor(limits.maxQuantity / quantityStep),
      minUnits: Math.ceil(limits.minUnits / quantityStep),
      maxUnits: Math.floor(limits.maxUnits / quantityStep),
      minSpend: Math.ceil(limits.minSpend / (bidStep * quantityStep)),
    },
    auctionBudget(balance, limits) / (bidStep * quantityStep),
  );
  return inSteps.map((line) => ({
    ...line,
    bid: line.bid * bidStep,
    quantity: line.quantity * quantityStep,
  }));
}

function fitInRange(bids: readonly Bid[], catalog: Catalog, limits: Limits, budget: number): Bid[] {
  const { minBid, maxBid, minQuantity, maxQuantity, maxLines, maxUnits } = limits;
  if (minBid > maxBid || minQuantity > maxQuantity) return [];
  const sold = difference(catalog.ingredients, limits.bannedIngredients);
  const allowed = widenBasket(
    bids.filter(({ ingredient }) => sold.includes(ingredient)),
    sold,
    Math.min(limits.minLines, maxLines),
  );
  const countsIngredients =
    minQuantity > 1 || Math.min(maxQuantity, limits.maxLinesEach) < Infinity || allowed.length > maxLines;
  const inRange = (countsIngredients ? oneLineEach(allowed) : allowed).map((line) => ({
    ...line,
    bid: clamp(line.bid, minBid, maxBid),
    quantity: clamp(line.quantity, minQuantity, maxQuantity),
  }));
  const room = Math.min(maxLines, Math.floor(maxUnits / minQuantity));
  const largest = new Set(inRange.toSorted((a, b) => b.quantity - a.quantity).slice(0, room));
  const scaled = (factor: number): Bid[] =>
    inRange
      .filter((line) => largest.has(line))
      .map((line) => ({ ...line, quantity: Math.max(minQuantity, Math.floor(line.quantity * factor)) }));
  const fits = (basket: readonly Bid[]): boolean => sumBy(basket, ({ quantity }) => quantity) <= maxUnits;
  const basket = fits(scaled(1)) ? scaled(1) : largestFitting(scaled, fits);
  return growBasket(fitBasket(basket, budget, limits), budget, limits);
}

/** An ingredient's lines as one, at the bid of the largest. */
function oneLineEach(bids: readonly Bid[]): Bid[] {
  return Object.entries(groupBy(bids, ({ ingredient }) => ingredient)).map(([ingredient, lines]) => ({
    ingredient,
    bid: maxBy(lines, ({ quantity }) => quantity)?.bid ?? 1,
    quantity: sumBy(lines, ({ quantity }) => quantity),
  }));
}

/** Limits a menu and its basket together: a dish goes with its ingredient, and stock with the last dish that needs it. */
export function limitPlan<Draft extends { readonly menu: readonly Dish[]; readonly bids: readonly Bid[] }>(
  plan: Draft,
  bounds: Bounds,
): Draft {
  const { limits, catalog } = bounds;
  const partsOf = memoize((name: string) => Object.keys(catalog.byName.get(name)?.ingredients ?? {}));
  const needs = ({ name }: Dish): string[] => partsOf(name);
  const planned = new Set(plan.menu.flatMap(needs));
  function bidsFor(menu: readonly Dish[]): Bid[] {
    if (menu.length === 0 && plan.menu.length > 0) return [];
    const needed = new Set(menu.flatMap(needs));
    return plan.bids.filter(({ ingredient }) => needed.has(ingredient) || !planned.has(ingredient));
  }

  let menu = limitMenu(plan.menu, { catalog, limits: { ...limits, minDishes: 1 } });
  // A short basket gives up the ingredients that earn least, so that those left make whole dishes.
  for (;;) {
    const bought = new Set(bidsFor(menu).map(({ ingredient }) => ingredient));
    if (bought.size <= limits.maxLines) break;
    const users = [...bought].map((ingredient) => menu.filter((dish) => needs(dish).includes(ingredient)));
    const used = users.filter((dishes) => dishes.length > 0);
    const lost = minBy(used, (dishes) => sumBy(dishes, takingsOf));
    if (used.length <= limits.maxLines || !lost) break;
    menu = menu.filter((dish) => !lost.includes(dish));
  }
  const needed = new Set(menu.flatMap(needs));
  const wanted = bidsFor(menu);
  const bids =
    oneLineEach(wanted).length > limits.maxLines && menu.length > 0
      ? wanted.filter(({ ingredient }) => needed.has(ingredient))
      : wanted;
  return { ...plan, menu: lengthened(menu, bounds), bids: limitBasket(bids, bounds) };
}
