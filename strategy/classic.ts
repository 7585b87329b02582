import { clamp, countBy, groupBy, maxBy, meanBy, sumBy } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import { addStock, type Stock } from "../game/stock.ts";
import { type Bid, basketCost } from "../game/tools.ts";
import type { PastBid, Recipe } from "../game/wire.ts";
import { fitBasket } from "./basket.ts";
import { cookable, hasNothingToCook, legalPrice } from "./menu.ts";
import type { Estimate, Plan } from "./plan.ts";
import type { Situation, Strategy } from "./strategy.ts";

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
  const winning = bids.filter(({ status }) => status.toUpperCase() !== "CANCELLED");
  return new Map(
    Object.entries(groupBy(winning, (bid) => bid.ingredient)).map(([ingredient, lines]) => {
      const teams = new Set(lines.map((line) => line.restaurantId)).size;
      const bid = meanBy(lines, (line) => line.priceForEach) + (teams > CROWDED_AUCTION ? 2 : 1);
      return [ingredient, clamp(Math.round(bid), 1, MAX_BID)];
    }),
  );
}

function priceOf(recipe: Recipe, { rivals, nudge }: Situation): number {
  const offers = rivals.flatMap(({ menu }) => menu.filter(({ name }) => name === recipe.name));
  if (offers.length > 0) return legalPrice(meanBy(offers, (offer) => offer.price) * UNDERCUT * nudge.price);
  const { prestige, price } =
    PRICE_TIERS.find((tier) => recipe.prestige >= tier.prestige[0]) ?? PRICE_TIERS[3];
  const position = clamp((recipe.prestige - prestige[0]) / (prestige[1] - prestige[0]), 0, 1);
  return legalPrice((price[0] + position * (price[1] - price[0])) * nudge.price);
}

/** Takes the best-scoring recipe until the budget or the menu is full. */
function choosePool(intel: Intel, catalog: Catalog, budget: number): { pool: Recipe[]; needs: Stock } {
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
  const candidates = new Set(catalog.recipes);
  while (pool.length < MAX_DISHES) {
    const best = maxBy([...candidates], score);
    if (!best) break;
    const withBest = addStock(needs, best.ingredients, servingsOf(best, intel));
    if (basketCost(bidsFor(withBest, intel)) > budget) break;
    candidates.delete(best);
    pool.push(best);
    needs = withBest;
  }
  return { pool, needs };
}

function servingsOf(recipe: Recipe, intel: Intel): number {
  return Math.max(1, intel.ourOrders.get(recipe.name) ?? 0);
}

function bidsFor(needs: Stock, intel: Intel, factor = 1): Bid[] {
  return Object.entries(needs).map(([ingredient, units]) => ({
    ingredient,
    bid: intel.bids.get(ingredient) ?? DEFAULT_BID,
    quantity: Math.max(1, Math.round(units * factor)),
  }));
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
    const budget = Math.max(0, Math.floor(situation.balance * BUDGET_SHARE));
    const { pool, needs } = choosePool(intel, situation.catalog, budget);
    const bids = fitBasket(bidsFor(needs, intel, situation.nudge.stock), budget);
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
    };
  },

  replan(_intel, { catalog }, plan, stock) {
    const menu = cookable(plan.menu, catalog, stock);
    return { ...plan, menu, expected: expectations(menu, basketCost(plan.bids)) };
  },

  shouldClose: (_intel, service) => hasNothingToCook(service),
};
