import { meanBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { TURN_GRANT } from "../../game/rules.ts";
import type { MenuItem } from "../../game/tools.ts";
import { estimateOf, withChance } from "../estimate.ts";
import type { Estimate, Plan } from "../plan.ts";
import type { Situation } from "../strategy.ts";
import { type DemandBelief, drawModels } from "./demand.ts";
import { fieldOf, type Habits } from "./field.ts";
import type { Draw, Model } from "./model.ts";
import { type Shelf, shelve } from "./shelves.ts";

const SCENARIOS = 96;

/** One way that the next service could go: a model of the customers, and the rivals that open. */
export interface Scenario {
  readonly model: Model;
  /** What a menu of ours would draw. */
  outcome(shelves: readonly Shelf[]): Draw & { readonly orders: number };
}

export function drawScenarios(demand: DemandBelief, habits: Habits, situation: Situation): Scenario[] {
  const { random, reputation } = situation;
  const field = fieldOf(habits, situation);
  return drawModels(demand, SCENARIOS, random).map((model) => {
    const rivalPull = sumBy(field, (rival) =>
      random() < rival.presence ? model.draw(rival.shelves, rival.reputation).pull : 0,
    );
    const edge = Math.exp(model.effect("ours"));
    return {
      model,
      outcome(shelves) {
        const { pull, shares, meanPrice } = model.draw(shelves, reputation);
        return {
          pull,
          shares,
          meanPrice,
          orders: edge * pull * model.ordersPerPull(edge * pull + rivalPull),
        };
      },
    };
  });
}

export interface Forecast {
  readonly menu: Plan["menu"];
  readonly orders: Estimate;
  /** If every order is served. */
  readonly revenue: Estimate;
  /** Its geometric mean over the scenarios, which the richest guesses cannot sway. */
  readonly typicalRevenue: number;
}

const NOTHING: Estimate = { low: 0, mid: 0, high: 0 };

export function forecast(
  menu: readonly MenuItem[],
  scenarios: readonly Scenario[],
  catalog: Catalog,
): Forecast {
  if (menu.length === 0) return { menu: [], orders: NOTHING, revenue: NOTHING, typicalRevenue: 0 };
  const shelves = shelve(menu, catalog);
  const outcomes = scenarios.map((scenario) => scenario.outcome(shelves));
  const byDish = new Map<string, number>();
  shelves.forEach(({ names, count }, i) => {
    const each = meanBy(outcomes, ({ orders, shares }) => orders * (shares[i] as number)) / count;
    for (const name of names) byDish.set(name, each);
  });
  const orders = withChance(estimateOf(outcomes.map((outcome) => outcome.orders)));
  const price = orders.mid > 0 ? meanBy(outcomes, (one) => one.orders * one.meanPrice) / orders.mid : 0;
  return {
    menu: menu.map(({ name, price }) => ({ name, price, expectedOrders: byDish.get(name) ?? 0 })),
    orders,
    revenue: { low: orders.low * price, mid: orders.mid * price, high: orders.high * price },
    typicalRevenue:
      TURN_GRANT *
      Math.expm1(meanBy(outcomes, (one) => Math.log1p((one.orders * one.meanPrice) / TURN_GRANT))),
  };
}
