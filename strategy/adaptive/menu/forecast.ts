import { meanBy, sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import { TURN_GRANT } from "../../../game/rules.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Level } from "../../estimate.ts";
import type { Estimate, Plan } from "../../plan.ts";
import { chanceOfReaching } from "../../sales.ts";
import { byDish, priceBandsOf } from "../demand/price-bands.ts";
import { importanceOf, meanSurge, type Scenario } from "./scenarios.ts";

export interface Forecast {
  readonly menu: Plan["menu"];
  readonly orders: Estimate;
  /** If every order is served. */
  readonly revenue: Estimate;
  /** Its geometric mean over the scenarios, which the richest guesses cannot sway. */
  readonly typicalRevenue: number;
}

const NOTHING: Estimate = { low: 0, mid: 0, high: 0 };
/** In standard deviations of a surge. */
const SURGES = { reach: 3.6, step: 0.9 };
const LEVELS_IN_A_FACTOR_OF_E = 8;

/** Spreads each scenario's median rate over its surges, and gathers those that are about the same. */
function ratesOf(
  medians: readonly number[],
  scenarios: readonly Scenario[],
  importance: readonly number[] = [],
): { rate: number; weight: number }[] {
  const bins = new Map<number, { rate: number; weight: number }>();
  scenarios.forEach(({ swing }, i) => {
    const logMedian = Math.log((medians[i] as number) + Number.EPSILON);
    // Each scenario starts at another point, so that together they leave no gap.
    for (let z = -SURGES.reach + (SURGES.step * ((i % 5) + 0.5)) / 5; z < SURGES.reach; z += SURGES.step) {
      const logRate = logMedian + swing * z;
      const weight = Math.exp(-(z * z) / 2) * (importance[i] ?? 1);
      const key = Math.round(Math.max(-3, logRate) * LEVELS_IN_A_FACTOR_OF_E);
      const bin = bins.get(key) ?? { rate: 0, weight: 0 };
      bin.rate += weight * Math.exp(logRate);
      bin.weight += weight;
      bins.set(key, bin);
    }
  });
  const total = sumBy([...bins.values()], ({ weight }) => weight);
  return [...bins.values()].map(({ rate, weight }) => ({ rate: rate / weight, weight: weight / total }));
}

/** The orders that a menu draws, from its median rate in each scenario. */
function ordersOf(medians: readonly number[], scenarios: readonly Scenario[]): Estimate {
  const rates = ratesOf(medians, scenarios);
  const mid = sumBy(rates, ({ rate, weight }) => rate * weight);
  const reaching = (count: number): number =>
    sumBy(rates, ({ rate, weight }) => weight * chanceOfReaching(count, rate));
  /** The lowest count that is exceeded with no more than this chance, to within 1%. */
  function countWith(chance: number): number {
    let [low, high] = [0, Math.ceil(mid / chance)];
    while (high - low > 0.01 * low) {
      const middle = Math.floor((low + high) / 2);
      if (reaching(middle + 1) > chance) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  const low = countWith(0.95);
  // Where a low count is likely, less than 5% lies below the range, and so more may lie above it.
  const high = countWith(Math.max(0.05, reaching(low) - 0.9));
  return { low: Math.min(mid, low), mid, high: Math.max(mid, high) };
}

export function forecast(
  menu: readonly MenuItem[],
  scenarios: readonly Scenario[],
  catalog: Catalog,
): Forecast {
  if (menu.length === 0) return { menu: [], orders: NOTHING, revenue: NOTHING, typicalRevenue: 0 };
  const bands = priceBandsOf(menu, catalog);
  const outcomes = scenarios.map((scenario) => scenario.outcome(bands));
  const orders = ordersOf(
    outcomes.map((outcome) => outcome.orders),
    scenarios,
  );
  const means = scenarios.map((scenario, i) => (outcomes[i]?.orders as number) * meanSurge(scenario));
  const shareOf = (band: number): number =>
    sumBy(outcomes, ({ shares }, i) => (means[i] as number) * (shares[band] as number)) / sum(means);
  const each = byDish(bands, (band) => orders.mid * shareOf(band) || 0);
  const listed = menu.map(({ name, price }) => ({ name, price, expectedOrders: each.get(name) ?? 0 }));
  const price = sumBy(listed, (dish) => dish.price * dish.expectedOrders) / orders.mid;
  return {
    menu: listed,
    orders,
    revenue: { low: orders.low * price, mid: orders.mid * price, high: orders.high * price },
    typicalRevenue:
      TURN_GRANT *
      Math.expm1(meanBy(outcomes, (one) => Math.log1p((one.orders * one.meanPrice) / TURN_GRANT))),
  };
}

/** The rates of orders to stock for, as multiples of those that the menu expects. */
export function levelsToStock(
  { menu, orders }: Forecast,
  scenarios: readonly Scenario[],
  catalog: Catalog,
): Level[] {
  if (menu.length === 0) return [];
  const bands = priceBandsOf(menu, catalog);
  const outcomes = scenarios.map((scenario) => scenario.outcome(bands));
  return ratesOf(
    outcomes.map((one) => one.orders),
    scenarios,
    outcomes.map((one) => importanceOf(one.orders * one.meanPrice)),
  ).map(({ rate, weight }) => ({ factor: rate / orders.mid, weight }));
}

const CURVE_PRICES = [50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 900, 1000];

/** Our orders if the whole menu stood at each price. */
export function demandCurve(
  menu: readonly MenuItem[],
  scenarios: readonly Scenario[],
  catalog: Catalog,
): Plan["demandCurve"] {
  const grades = priceBandsOf(
    menu.map(({ name }) => ({ name, price: 1 })),
    catalog,
  );
  return (menu.length > 0 ? CURVE_PRICES : []).map((price) => {
    const bands = grades.map(({ count, grade }) => ({ count, price, grade }));
    const medians = scenarios.map((scenario) => scenario.outcome(bands).orders);
    return { price, orders: ordersOf(medians, scenarios) };
  });
}
