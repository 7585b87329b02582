import { mapValues, meanBy, sumBy } from "es-toolkit";
import type { TurnResult } from "../tournament/result.ts";

/** What B makes more than A, by cause. They add up to the whole difference. */
export interface Sources {
  /** More or fewer orders, at the mean of the two prices. */
  readonly customers: number;
  /** What an order pays, over the mean of the two counts. */
  readonly prices: number;
  /** Orders lost for lack of stock. */
  readonly stockOuts: number;
  readonly ingredients: number;
  readonly trading: number;
}

export function sourcesOf(a: TurnResult, b: TurnResult): Sources {
  const price =
    meanBy(
      [a, b].filter(({ orders }) => orders > 0),
      ({ asked, orders }) => asked / orders,
    ) || 0;
  const customers = (b.orders - a.orders) * price;
  return {
    customers,
    prices: b.asked - a.asked - customers,
    stockOuts: b.revenue - b.asked - (a.revenue - a.asked),
    ingredients: a.auctionSpend - b.auctionSpend,
    trading: b.trading - a.trading,
  };
}

/** The sum of `all`, over `games`. */
export function totalSources(all: readonly Sources[], games = 1): Sources {
  const causes = { customers: 0, prices: 0, stockOuts: 0, ingredients: 0, trading: 0 };
  return mapValues(causes, (_, cause) => Math.round(sumBy(all, (sources) => sources[cause]) / games) || 0);
}
