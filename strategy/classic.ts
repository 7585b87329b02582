import { clamp, countBy, groupBy, maxBy, meanBy, sumBy } from "es-toolkit";
import { counted } from "../game/figures.ts";
import { allowedPrice, auctionBudget, type Limits, NO_LIMITS } from "../game/limits.ts";
import { addStock, type Stock } from "../game/stock.ts";
import { type Bid, basketCost } from "../game/tools.ts";
import type { PastBid, Recipe } from "../game/wire.ts";
import { listableRecipes, usesOf } from "./dishes.ts";
import { cookable, hasNothingToCook } from "./menu.ts";
import { describeMenuLimits, suitsLimits } from "./menu-limits.ts";
import { isFilled } from "./past-bids.ts";
import type { Estimate, Plan } from "./plan.ts";
import type { Situation, Strategy } from "./strategy.ts";
import { limitBasket, limitMenu } from "./within-limits.ts";

// The original design's numbers.
const BUDGET_SHARE = 0.2;
const UNDERCUT = 0.9;
const DEFAULT_BID = 4;
const MAX_BID = 15;
const CROWDED_AUCTION = 10;
const PRICE_TIERS = [
  { prestige: [80, 100], price: [250, 400] },
  { prestige: [60, 80], price: [150, 250] },
  { prestige: [40, 60], price: [100, 150] },
  { prestige: [0, 40], price: [50, 80] },
] as const;

// Our choices, where it gives none.
const MAX_DISHES = 30;
const WEIGHTS = { popularity: 0.4, prestige: 0.3, simplicity: 0.15, overlap: 0.15 };

/** The last turn seen: the design recomputes everything from the latest data. */
interface Intel {
  readonly orders: ReadonlyMap<string, number>;
  readonly ourOrders: ReadonlyMap<string, number>;
  readonly bids: ReadonlyMap<string, number>;
}

function tally(orders: readonly { readonly dish: string | null }[]): Map<string, number> {
  const dishes = orders.flatMap(({ dish }) => dish ?? []);
  return new Map(Object.entries(countBy(dishes, (dish) => dish)));
}

function benchmarkBids(bids: readonly PastBid[]): Map<string, number> {
  const winning = bids.filter(isFilled);
  return new Map(
    Object.entries(groupBy(winning, (bid) => bid.ingredient)).map(([ingredient, lines]) => {
      const teams = new Set(lines.map((line) => line.restaurantId)).size;
      const bid = meanBy(lines, (line) => line.priceForEach) + (teams > CROWDED_AUCTION ? 2 : 1);
      return [ingredient, clamp(Math.round(bid), 1, MAX_BID)];
    }),
  );
}

function priceOf(recipe: Recipe, { rivals, nudge, limits = NO_LIMITS }: Situation): number {
  const offers = rivals.flatMap(({ menu }) => menu.filter(({ name }) => name === recipe.name));
  if (offers.length > 0)
    return allowedPrice(meanBy(offers, (offer) => offer.price) * UNDERCUT * nudge.price, limits);
  const { prestige, price } =
    PRICE_TIERS.find((tier) => recipe.prestige >= tier.prestige[0]) ?? PRICE_TIERS[3];
  const position = clamp((recipe.prestige - prestige[0]) / (prestige[1] - prestige[0]), 0, 1);
  return allowedPrice((price[0] + position * (price[1] - price[0])) * nudge.price, limits);
}

/** Takes the best-scoring recipe until the budget or the menu is full. */
function choosePool(
  intel: Intel,
  recipes: readonly Recipe[],
  budget: number,
  limits: Limits,
): { pool: Recipe[]; needs: Stock } {
  const mostOrders = Math.max(1, ...intel.orders.values());
  const pool: Recipe[] = [];
  let needs: Stock = {};
  const score = (recipe: Recipe): number => {
    const ingredients = Object.keys(recipe.ingredients);
    const shared = ingredients.filter((ingredient) => Object.hasOwn(needs, ingredient)).length;
    return (
      (WEIGHTS.popularity * (intel.orders.get(recipe.name) ?? 0)) / mostOrders +
      (WEIGHTS.prestige * recipe.prestige) / 100 +
      (WEIGHTS.simplicity * 5 + WEIGHTS.overlap * shared) / Math.max(1, ingredients.length)
    );
  };
  const candidates = new Set(recipes);
  while (pool.length < Math.min(MAX_DISHES, limits.maxDishes)) {
    const best = maxBy([...candidates], score);
    if (!best) break;
    const withBest = addStock(needs, best.ingredients, servingsOf(best, intel));
    const bids = bidsFor(withBest, intel, limits);
    if (basketCost(bids) > budget || sumBy(bids, ({ quantity }) => quantity) > limits.maxUnits) break;
    candidates.delete(best);
    pool.push(best);
    needs = withBest;
  }
  return { pool, needs };
}

function servingsOf(recipe: Recipe, intel: Intel): number {
  return Math.max(1, intel.ourOrders.get(recipe.name) ?? 0);
}

function bidsFor(needs: Stock, intel: Intel, limits: Limits, factor = 1): Bid[] {
  return Object.entries(needs).map(([ingredient, units]) => ({
    ingredient,
    bid: clamp(intel.bids.get(ingredient) ?? DEFAULT_BID, limits.minBid, limits.maxBid),
    quantity: clamp(Math.round(units * factor), limits.minQuantity, limits.maxQuantity),
  }));
}

function reasonsFor(bids: readonly Bid[], pool: readonly Recipe[], intel: Intel): Record<string, string> {
  const uses = usesOf(pool);
  const reasons = bids.map(({ ingredient, bid, quantity }) => {
    const seen = intel.bids.get(ingredient);
    const rule =
      seen === undefined
        ? "is the default, as no winning bid has been seen"
        : "is just above the average winning bid";
    const why =
      bid === (seen ?? DEFAULT_BID) ? rule : "is the nearest to the usual one that the limits allow";
    const dishes = counted(uses[ingredient] ?? 0, "dish", "dishes");
    return [
      ingredient,
      `It is in ${dishes}, and ${quantity} covers last turn's orders for each, or one serving. A bid of ${bid} ${why}.`,
    ];
  });
  return Object.fromEntries(reasons);
}

/** With no model of demand, anything between no sale and a sell-out may happen. */
function expectations(menu: Plan["menu"], bill: number): Plan["expected"] {
  const upTo = (most: number, less: number): Estimate => ({
    low: 0 - less,
    mid: most / 2 - less,
    high: most - less,
  });
  const servings = 2 * sumBy(menu, (dish) => dish.expectedOrders);
  const takings = 2 * sumBy(menu, (dish) => dish.expectedOrders * dish.price);
  return { orders: upTo(servings, 0), profit: upTo(takings, bill) };
}

/** The original team's fixed rules: undercut rivals, bid just above the average, spend a fifth. */
export const classic: Strategy<Intel> = {
  name: "classic",

  prior: () => ({ orders: new Map(), ourOrders: new Map(), bids: new Map() }),

  learn: (intel, { restaurants, ourId, bids }) => ({
    orders: tally(restaurants.flatMap(({ orders }) => orders ?? [])),
    ourOrders: tally(restaurants.find(({ id }) => id === ourId)?.orders ?? []),
    bids: new Map([...intel.bids, ...benchmarkBids(bids)]),
  }),

  plan(intel, situation) {
    const { catalog, balance, nudge, limits = NO_LIMITS } = situation;
    const budget = Math.min(auctionBudget(balance, limits), Math.max(0, Math.floor(balance * BUDGET_SHARE)));
    const { pool, needs } = choosePool(intel, listableRecipes(catalog, limits), budget, limits);
    const bids = limitBasket(bidsFor(needs, intel, limits, nudge.stock), {
      catalog,
      balance,
      limits: { ...limits, maxSpend: budget },
    });
    const menuLimits = describeMenuLimits(limits);
    const menu = pool.map((recipe) => ({
      name: recipe.name,
      price: priceOf(recipe, situation),
      expectedOrders: servingsOf(recipe, intel) / 2,
    }));
    return {
      turn: situation.turn,
      menu,
      bids,
      expected: expectations(menu, basketCost(bids)),
      demandCurve: [],
      explanation: [
        `${menu.length} dishes, chosen by popularity, prestige, simplicity and shared ingredients.`,
        "Prices stand 10% below the rivals' average, or else in the tier of the dish's prestige.",
        `The basket costs ${basketCost(bids)} of a budget of ${budget}. Half of the servings are assumed to sell.`,
      ],
      reasons: reasonsFor(bids, pool, intel),
      ...(menuLimits && { menuLimits }),
    };
  },

  replan(_intel, situation, plan, stock) {
    const { catalog, limits = NO_LIMITS } = situation;
    const repriced = (dish: Plan["menu"][number]): Plan["menu"][number] => ({
      ...dish,
      price: priceOf(catalog.byName.get(dish.name) as Recipe, situation),
    });
    const left = cookable(plan.menu, catalog, stock);
    const menu = suitsLimits(plan, catalog, limits)
      ? left
      : limitMenu(left.map(repriced), { catalog, limits });
    return { ...plan, menu, expected: expectations(menu, basketCost(plan.bids)) };
  },

  shouldClose: (_intel, service) => hasNothingToCook(service),
};
