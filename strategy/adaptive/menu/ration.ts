import { maxBy, minBy, sortBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import { dishPrice, type Limits } from "../../../game/limits.ts";
import { type Stock, shortfall, totalUnits } from "../../../game/stock.ts";
import { basketUnits, type MenuItem } from "../../../game/tools.ts";
import { levelsOf } from "../../estimate.ts";
import { cookable } from "../../menu.ts";
import type { Plan } from "../../plan.ts";
import { chanceOfReaching, type Demand, demandOf, expectedSales, type Sales } from "../../sales.ts";
import { type Forecast, forecast } from "./forecast.ts";
import { LEAST_FOR_A_LEADER } from "./pricing.ts";
import type { Scenario } from "./scenarios.ts";

export interface Kitchen {
  readonly scenarios: readonly Scenario[];
  readonly catalog: Catalog;
  readonly stock: Stock;
  readonly limits: Limits;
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
const KEPT_EACH_CUT = 0.88;

function outlookOf(menu: readonly MenuItem[], { scenarios, catalog, stock, harm }: Kitchen): Outlook {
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
  const options = PRICE_FACTORS.flatMap((factor) => {
    const menu = outlook.menu.map(({ name, price }) => ({
      name,
      price: dishPrice(name, price * factor, kitchen.limits),
    }));
    return menu.some(({ price }, i) => price !== outlook.menu[i]?.price) ? outlookOf(menu, kitchen) : [];
  });
  const best = maxBy(options, ({ worth }) => worth) ?? outlook;
  return best.worth > outlook.worth + Math.abs(outlook.worth) * (WORTH_CHANGING - 1) ? best : outlook;
}

/** Dearer where stock is short, and without the dishes that would run out. */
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

/** What `stock` can cook of a menu. Its lowest price passes to another dish, since customers may go by it. */
function cookablePart(menu: readonly MenuItem[], { catalog, stock }: Kitchen): MenuItem[] {
  const left = cookable(menu, catalog, stock);
  const [lowest, next] = [menu, left].map((dishes) => minBy(dishes, ({ price }) => price));
  const wasLeader = lowest && next && left.length > LEAST_FOR_A_LEADER && lowest.price < next.price / 10;
  return wasLeader ? left.map((dish) => (dish === next ? { ...dish, price: lowest.price } : dish)) : left;
}

/**
 * A menu, as far as the stock allows. It stands if the basket that it was planned with came whole.
 * When little of it is left, `anew` may do better with other dishes.
 */
export function fitToStock(
  { menu, bids }: { readonly menu: readonly MenuItem[]; readonly bids: Plan["bids"] },
  kitchen: Kitchen,
  anew: () => MenuItem[],
): Outlook {
  const planned = cookablePart(menu, kitchen);
  const basket = basketUnits(bids);
  const isWhole = totalUnits(shortfall(basket, kitchen.stock)) <= SLIGHT_SHORTFALL * totalUnits(basket);
  if (planned.length > menu.length / 2)
    return isWhole ? outlookOf(planned, kitchen) : ration(planned, kitchen);
  const [narrow, wide] = [ration(planned, kitchen), ration(anew(), kitchen)];
  return wide.worth > narrow.worth ? wide : narrow;
}
