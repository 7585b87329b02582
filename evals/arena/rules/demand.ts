import { randomNormal } from "d3-random";
import { sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Demand, PriceShape, Taste } from "../worlds/types.ts";
import { turnsPlayed } from "./results.ts";
import type { Game, Team } from "./state.ts";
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

/** The factor that a restaurant as a whole puts on each of its listings. */
function standingOf(demand: Demand, { menu, reputation }: Shopfront): number {
  const { breadth, saturation = Infinity, meanPrice = 0, lowestPrice = 0 } = demand;
  const prices = menu.map(({ price }) => price);
  const lowest = prices.reduce((low, price) => Math.min(low, price), Infinity);
  const dearness = (meanPrice * (sum(prices) / menu.length) + lowestPrice * lowest) / 1000;
  const noticed = menu.length / Math.cbrt(1 + (menu.length / saturation) ** 3);
  const fame = ((reputation + 20) / 120) ** demand.reputation;
  return (noticed ** breadth / menu.length) * Math.exp(-dearness) * fame;
}

/** How strongly each listing draws each kind of customer. */
export function pullOf(demand: Demand, catalog: Catalog, shopfront: Shopfront): Team["pull"] {
  const standing = standingOf(demand, shopfront);
  const tastes = demand.archetypes ? ARCHETYPES : (demand.tastes ?? [{}]);
  return tastes.map(({ shape = demand.shape, purse = 1, prestige = 0, haste = 0 }) => {
    const respond = PRICE_RESPONSE[shape];
    const listings = shopfront.menu.map(({ name, price }) => {
      const recipe = catalog.byName.get(name);
      if (!recipe) return 0;
      const appeal =
        ((demand.prestige + prestige) * (recipe.prestige - 62)) / 38 -
        (haste * (recipe.preparationTimeMs - 9000)) / 6000;
      return standing * Math.exp(appeal) * respond(price / (demand.priceScale * purse));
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
  return open.map(({ menu }, team) =>
    menu.map((_, listing) =>
      sumBy(ordersPerPull, (rate, kind) => rate * (pulls[team]?.[kind]?.listings[listing] ?? 0)),
    ),
  );
}
