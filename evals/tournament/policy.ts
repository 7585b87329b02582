import { maxBy, meanBy, sum, sumBy, uniq } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { STARTING_BALANCE, STARTING_REPUTATION, TURN_GRANT } from "../../game/rules.ts";
import { type Bid, basketCost, basketUnits, type MenuItem } from "../../game/tools.ts";
import { fitBasket } from "../../strategy/basket.ts";
import { legalPrice } from "../../strategy/menu.ts";
import type { Plan } from "../../strategy/plan.ts";
import { type Demand, demandOf, expectedSales } from "../../strategy/sales.ts";
import { pullOf } from "../arena/rules/demand.ts";
import type { Field } from "./truth.ts";

/** The same menu and basket in every turn. */
export interface FixedPolicy {
  /** How many dishes, the most prestigious first. */
  readonly dishes: number;
  /** A dish costs `price × (prestige / 62) ** tilt`, within the server's limit. */
  readonly price: number;
  readonly tilt: number;
  /** Whether the last dish costs 1 instead. */
  readonly bait: boolean;
  /** It stocks for this many times the true mean demand, and `safety` standard deviations more. */
  readonly margin: number;
  readonly safety: number;
  readonly bid: number;
}

/** The services under one demand, as a menu would find them. */
interface Era {
  /** With each dish's mean orders in a turn. */
  readonly menu: Plan["menu"];
  readonly demand: Demand;
  /** Each turn's orders, over their mean. */
  readonly factors: readonly number[];
}

export interface Choice extends Pick<Plan, "menu" | "bids"> {
  readonly eras: readonly Era[];
}

function eraOf(items: readonly MenuItem[], fields: readonly Field[], catalog: Catalog): Era {
  const pulls = pullOf((fields[0] as Field).demand, catalog, {
    menu: items,
    reputation: STARTING_REPUTATION,
  });
  const ordersPerPull = fields.map(({ stretches }) =>
    pulls.map(({ total }, kind) =>
      sumBy(stretches, ({ customers, elsewhere }) =>
        total > 0 ? customers / pulls.length / (total + (elsewhere[kind] ?? 0)) : 0,
      ),
    ),
  );
  const rates = pulls.map((_, kind) => meanBy(ordersPerPull, (turn) => turn[kind] ?? 0));
  const menu = items.map(({ name, price }, dish) => ({
    name,
    price,
    expectedOrders: sumBy(pulls, ({ listings }, kind) => (listings[dish] ?? 0) * (rates[kind] ?? 0)),
  }));
  const orders = ordersPerPull.map((turn) => sumBy(pulls, ({ total }, kind) => total * (turn[kind] ?? 0)));
  const factors = orders.map((count) => (count > 0 ? (count * orders.length) / sum(orders) : 0));
  return { menu, demand: demandOf(menu, catalog), factors };
}

/** `catalog` lists the most prestigious recipes first. The stock is for the busier part of the game. */
export function spellOut(policy: FixedPolicy, fields: readonly Field[], catalog: Catalog): Choice {
  const items = catalog.recipes.slice(0, policy.dishes).map(({ name, prestige }, dish) => {
    const isBait = policy.bait && dish === policy.dishes - 1;
    return {
      name,
      price: isBait ? 1 : legalPrice(policy.price * (Math.max(1, prestige) / 62) ** policy.tilt),
    };
  });
  const eras = uniq(fields.map(({ demand }) => demand)).map((demand) =>
    eraOf(
      items,
      fields.filter((field) => field.demand === demand),
      catalog,
    ),
  );
  const busiest = maxBy(eras, ({ menu }) => sumBy(menu, (dish) => dish.expectedOrders)) as Era;
  const bids = busiest.demand.needs.map(({ ingredient, orders, portion }): Bid => {
    const most = policy.margin * orders;
    return {
      ingredient,
      bid: policy.bid,
      quantity: portion * Math.ceil(0.5 + most + policy.safety * Math.sqrt(most)),
    };
  });
  return { menu: busiest.menu, bids, eras };
}

/** The game's profit if the stock never ran out. */
export function roughProfit({ eras, bids }: Choice): number {
  return sumBy(
    eras,
    ({ menu, factors }) =>
      factors.length * (sumBy(menu, (dish) => dish.price * dish.expectedOrders) - basketCost(bids)),
  );
}

/** The game's profit if every bid is filled, and only the first turn's balance cuts the basket. */
export function paperProfit({ eras, bids }: Choice): number {
  const firstBasket = fitBasket(bids, STARTING_BALANCE + TURN_GRANT);
  return sumBy(eras, ({ demand, factors }, era) =>
    sumBy(factors, (factor, turn) => {
      const basket = era === 0 && turn === 0 ? firstBasket : bids;
      return expectedSales(demand, [{ factor, weight: 1 }], basketUnits(basket)).revenue - basketCost(basket);
    }),
  );
}
