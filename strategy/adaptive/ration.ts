import { maxBy, meanBy, sortBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { basketUnits, type MenuItem } from "../../game/tools.ts";
import { levelsOf } from "../estimate.ts";
import { cookable, legalPrice } from "../menu.ts";
import type { Plan } from "../plan.ts";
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

/** A change must gain this factor, since the estimate of its worth is rough. */
const WORTH_CHANGING = 1.015;
const PRICE_FACTORS = [1.15, 1.35, 1.7, 2.3];
const SLIGHT_SHORTFALL = 0.005;
const FALLBACK_PRICE = 400;
const KEPT_EACH_CUT = 0.88;

export function outlookOf(menu: readonly MenuItem[], { scenarios, catalog, stock, harm }: Kitchen): Outlook {
  const expected = forecast(menu, scenarios, catalog);
  const demand = demandOf(expected.menu, catalog);
  const sales = expectedSales(demand, levelsOf(expected.orders), stock);
  const kept = (sales.revenue - harm * sales.missed) / (sales.revenue + sales.missed || 1);
  return { ...expected, demand, sales, worth: kept * expected.typicalRevenue };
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

/** Dearer where stock is short, and without the dishes that would run out. */
function ration(menu: readonly MenuItem[], kitchen: Kitchen): Outlook {
  const repriced = reprice(outlookOf(menu, kitchen), kitchen);
  let best = repriced;
  while (best.menu.length > 1 && best.sales.missed > best.sales.revenue * (WORTH_CHANGING - 1)) {
    const shorter = outlookOf(cut(best, kitchen.stock), kitchen);
    if (shorter.worth <= best.worth) break;
    best = shorter;
  }
  return best === repriced ? best : reprice(best, kitchen);
}

/** The plan's menu, as far as the stock allows. It already suits the basket, so it stands if that came. */
export function fitToStock(plan: Plan, kitchen: Kitchen): Outlook {
  const { catalog, stock } = kitchen;
  const planned = cookable(plan.menu, catalog, stock);
  const basket = basketUnits(plan.bids);
  const isWhole = totalUnits(shortfall(basket, stock)) <= SLIGHT_SHORTFALL * totalUnits(basket);
  if (planned.length > plan.menu.length / 2)
    return isWhole ? outlookOf(planned, kitchen) : ration(planned, kitchen);

  const price = plan.menu.length > 0 ? legalPrice(meanBy(plan.menu, (dish) => dish.price)) : FALLBACK_PRICE;
  const anything = cookable(
    catalog.recipes.map(({ name }) => ({ name, price })),
    catalog,
    stock,
  );
  const [narrow, wide] = [ration(planned, kitchen), ration(anything, kitchen)];
  return wide.worth > narrow.worth ? wide : narrow;
}
