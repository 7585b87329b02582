import { maxBy, sortBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { Stock } from "../../game/stock.ts";
import type { MenuItem } from "../../game/tools.ts";
import { levelsOf } from "../estimate.ts";
import { legalPrice } from "../menu.ts";
import { chanceOfReaching, type Demand, demandOf, expectedSales, type Sales } from "../sales.ts";
import { type Forecast, forecast, type Scenario } from "./forecast.ts";

export interface Kitchen {
  readonly scenarios: readonly Scenario[];
  readonly catalog: Catalog;
  readonly stock: Stock;
  /** What a lost customer costs beyond the sale, as a share of its price. */
  readonly harm: number;
}

/** A menu's prospects with a given stock. */
export interface Outlook extends Forecast {
  readonly demand: Demand;
  readonly sales: Sales;
  readonly worth: number;
}

/** A change must gain this factor, so that a sound plan, or a user's edit to it, stands. */
const WORTH_CHANGING = 1.015;
const PRICE_FACTORS = [0.85, 1.15, 1.35, 1.7, 2.3];
const KEPT_EACH_CUT = 0.88;

export function outlookOf(menu: readonly MenuItem[], { scenarios, catalog, stock, harm }: Kitchen): Outlook {
  const expected = forecast(menu, scenarios, catalog);
  const demand = demandOf(expected.menu, catalog);
  const sales = expectedSales(demand, levelsOf(expected.orders), stock);
  return { ...expected, demand, sales, worth: sales.revenue - harm * sales.missed };
}

/** Drops the dishes that lean most on ingredients that are likely to run out. */
function cut({ menu, demand }: Outlook, stock: Stock): MenuItem[] {
  const risks = demand.needs.map(({ ingredient, portion, orders }) => {
    const portions = (stock[ingredient] ?? 0) / portion;
    return chanceOfReaching(portions + 1, orders) * (1 + orders / portions);
  });
  const riskOf = demand.dishes.map(({ uses }) => sumBy(uses, (i) => risks[i] as number));
  const safest = sortBy(
    menu.map((_, i) => ({ i })),
    [({ i }) => riskOf[i]],
  );
  const kept = new Set(safest.slice(0, Math.floor(menu.length * KEPT_EACH_CUT)).map(({ i }) => i));
  return menu.filter((_, i) => kept.has(i));
}

function reprice(outlook: Outlook, kitchen: Kitchen): Outlook {
  const options = PRICE_FACTORS.map((factor) =>
    outlookOf(
      outlook.menu.map(({ name, price }) => ({ name, price: legalPrice(price * factor) })),
      kitchen,
    ),
  );
  const best = maxBy(options, ({ worth }) => worth) ?? outlook;
  return best.worth > outlook.worth + Math.abs(outlook.worth) * (WORTH_CHANGING - 1) ? best : outlook;
}

/** Fits a cookable menu to the stock: dearer where it is short, and without the dishes that would run out. */
export function ration(menu: readonly MenuItem[], kitchen: Kitchen): Outlook {
  const repriced = reprice(outlookOf(menu, kitchen), kitchen);
  let best = repriced;
  while (best.menu.length > 1 && best.sales.missed > best.sales.revenue * (WORTH_CHANGING - 1)) {
    const shorter = outlookOf(cut(best, kitchen.stock), kitchen);
    if (shorter.worth <= best.worth) break;
    best = shorter;
  }
  return best === repriced ? best : reprice(best, kitchen);
}
