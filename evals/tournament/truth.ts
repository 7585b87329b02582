import { sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { Plan } from "../../strategy/plan.ts";
import { demandOf, expectedSales } from "../../strategy/sales.ts";
import { demandNow, pullOf, type Shopfront } from "../arena/rules/demand.ts";
import type { Game } from "../arena/rules/state.ts";
import { houseOf, rivalsOf } from "../arena/rules/table.ts";
import type { Demand } from "../arena/world.ts";
import { SEAT } from "./view.ts";

// The world's secrets, for scoring and for the best policy in hindsight. No strategy sees them.

/** One service without our seat. */
export interface Field {
  readonly demand: Demand;
  /** For each kind of customer, the pull of the rivals and of staying home. */
  readonly elsewhere: readonly number[];
}

/** As service begins. */
export function fieldOf(game: Game): Field {
  const demand = demandNow(game);
  const kinds = pullOf(demand, game.catalog, { menu: [], reputation: 0 });
  const rivals = rivalsOf(game);
  return {
    demand,
    elsewhere: kinds.map((_, kind) => demand.home + sumBy(rivals, ({ pull }) => pull[kind]?.total ?? 0)),
  };
}

/** The menu with each dish's true mean orders, over services that share one demand. */
export function trueMenu(shopfront: Shopfront, fields: readonly Field[], catalog: Catalog): Plan["menu"] {
  const demand = (fields[0] as Field).demand;
  const pulls = pullOf(demand, catalog, shopfront);
  const rates = pulls.map(({ total }, kind) =>
    sumBy(fields, ({ elsewhere }) =>
      total > 0 ? demand.crowd / pulls.length / (total + (elsewhere[kind] ?? 0)) : 0,
    ),
  );
  return shopfront.menu.map(({ name, price }, dish) => ({
    name,
    price,
    expectedOrders:
      sum(pulls.map(({ listings }, kind) => (listings[dish] ?? 0) * (rates[kind] ?? 0))) / fields.length,
  }));
}

/** What our menu and stock would take on average, if we stayed open: the turn's revenue without its luck. */
export function expectedRevenue(game: Game, field: Field): number {
  const us = houseOf(game, SEAT);
  if (!us.audit.openAtService) return 0;
  const demand = demandOf(trueMenu(us, [field], game.catalog), game.catalog);
  return expectedSales(demand, [{ factor: 1, weight: 1 }], us.stock).revenue;
}
