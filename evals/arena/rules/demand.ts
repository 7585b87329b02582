import { randomNormal } from "d3-random";
import { sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Demand, PriceShape, Taste } from "../worlds/types.ts";
import { turnsPlayed } from "./results.ts";
import type { Game, House } from "./state.ts";
import { randomFor } from "./table.ts";

/** Each takes the price over the price scale. */
const PRICE_RESPONSE: Readonly<Record<PriceShape, (price: number) => number>> = {
  exponential: (price) => Math.exp(-price),
  linear: (price) => Math.max(0, 1 - price / 2),
  power: (price) => (1 + price / 2) ** -3,
  logistic: (price) => 1 / (1 + Math.exp(5 * (price - 1))),
  budget: (price) => 1 / (1 + Math.exp((325 / 49) * (price - 1))),
  "weak-power": (price) => Math.max(1, price) ** -0.25,
  flat: () => 1,
};

/** Explorer, astrobaron, sage and family, in equal numbers. */
const ARCHETYPES: readonly Taste[] = [
  { purse: 0.35, prestige: 0, haste: 0.8 },
  { purse: 2.5, prestige: 1, haste: 0.8 },
  { purse: 1.6, prestige: 2, haste: 0 },
  { purse: 0.6, prestige: 0.5, haste: 0 },
];

export interface Shopfront {
  readonly menu: readonly MenuItem[];
  readonly reputation: number;
}

export function demandNow(game: Game): Demand {
  const { demand, change } = game.state.setup.world;
  return change && turnsPlayed(game) > change.afterTurns ? change.demand : demand;
}

/** The mean number of customers in this turn. */
export function crowdNow(game: Game): number {
  const { crowd, swing = 0 } = demandNow(game);
  return crowd * Math.exp(randomNormal.source(randomFor(game, "swing"))(-(swing ** 2) / 2, swing)());
}

export function tastesOf({ archetypes, tastes = [{}] }: Demand): readonly Taste[] {
  return archetypes ? ARCHETYPES : tastes;
}

/** The factor that a restaurant as a whole puts on each of its listings. */
export function standingOf(
  { breadth, saturation = Infinity, meanPrice = 0, lowestPrice = 0, ...demand }: Demand,
  shop: { dishes: number; meanPrice: number; lowestPrice: number; reputation: number },
): number {
  const noticed = shop.dishes / Math.cbrt(1 + (shop.dishes / saturation) ** 3);
  const dearness = (meanPrice * shop.meanPrice + lowestPrice * shop.lowestPrice) / 1000;
  const fame = ((Math.max(0, shop.reputation) + 20) / 120) ** demand.reputation;
  return (noticed ** breadth / shop.dishes) * Math.exp(-dearness) * fame;
}

/** How much one kind of customer likes a dish at a price. */
export function appealOf(
  demand: Demand,
  { shape = demand.shape, purse = 1, prestige = 0, haste = 0 }: Taste,
  dish: { prestige: number; preparationTimeMs: number },
  price: number,
): number {
  const liking =
    ((demand.prestige + prestige) * (dish.prestige - 62)) / 38 -
    (haste * (dish.preparationTimeMs - 9000)) / 6000;
  const dearness = price / (demand.priceScale * purse);
  return Math.exp(liking) * PRICE_RESPONSE[shape](demand.steepness ? dearness ** demand.steepness : dearness);
}

export function shopOf({ menu, reputation }: Shopfront): Parameters<typeof standingOf>[1] {
  const prices = menu.map(({ price }) => price);
  const lowestPrice = prices.reduce((low, price) => Math.min(low, price), Infinity);
  return { dishes: menu.length, meanPrice: sum(prices) / menu.length, lowestPrice, reputation };
}

/** How strongly each listing draws each kind of customer. */
export function pullOf(demand: Demand, catalog: Catalog, shopfront: Shopfront): House["pull"] {
  const standing = standingOf(demand, shopOf(shopfront));
  return tastesOf(demand).map((taste) => {
    const listings = shopfront.menu.map(({ name, price }) => {
      const recipe = catalog.byName.get(name);
      return recipe ? standing * appealOf(demand, taste, recipe, price) : 0;
    });
    return { listings, total: sum(listings) };
  });
}

/** The true mean orders of every listing, when these restaurants, and no others, are open all service. */
export function expectedOrders(demand: Demand, catalog: Catalog, open: readonly Shopfront[]): number[][] {
  const pulls = open.map((shopfront) => pullOf(demand, catalog, shopfront));
  const ordersPerPull = (pulls[0] ?? []).map((_, kind, kinds) => {
    const total = demand.home + sumBy(pulls, (pull) => pull[kind]?.total ?? 0);
    return total > 0 ? demand.crowd / kinds.length / total : 0;
  });
  return open.map(({ menu }, house) =>
    menu.map((_, listing) =>
      sumBy(ordersPerPull, (rate, kind) => rate * (pulls[house]?.[kind]?.listings[listing] ?? 0)),
    ),
  );
}
