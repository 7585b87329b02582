import { sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Demand, PriceShape } from "../world.ts";
import { turnsPlayed } from "./results.ts";
import type { Game, House } from "./state.ts";

/** Each takes the price over the price scale. */
const PRICE_RESPONSE: Readonly<Record<PriceShape, (price: number) => number>> = {
  exponential: (price) => Math.exp(-price),
  linear: (price) => Math.max(0, 1 - price / 2),
  power: (price) => (1 + price / 2) ** -3,
  logistic: (price) => 1 / (1 + Math.exp(5 * (price - 1))),
};

const EVERYONE = [{ purse: 1, prestige: 0, haste: 0 }];
/** Explorer, astrobaron, sage and family, in equal numbers. */
const ARCHETYPES = [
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

/** How strongly each listing draws each kind of customer. */
export function pullOf(demand: Demand, catalog: Catalog, { menu, reputation }: Shopfront): House["pull"] {
  const standing = menu.length ** (demand.breadth - 1) * ((reputation + 20) / 120) ** demand.reputation;
  const respond = PRICE_RESPONSE[demand.shape];
  return (demand.archetypes ? ARCHETYPES : EVERYONE).map((kind) => {
    const listings = menu.map(({ name, price }) => {
      const recipe = catalog.byName.get(name);
      if (!recipe) return 0;
      const appeal =
        ((demand.prestige + kind.prestige) * (recipe.prestige - 62)) / 38 -
        (kind.haste * (recipe.preparationTimeMs - 9000)) / 6000;
      return standing * Math.exp(appeal) * respond(price / (demand.priceScale * kind.purse));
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
