import { clamp, maxBy, sumBy } from "es-toolkit";
import type { Limits } from "../../../game/limits.ts";
import { type Bid, basketCost } from "../../../game/tools.ts";
import type { Level } from "../../estimate.ts";
import { chanceOfReaching, type Demand } from "../../sales.ts";
import { bestBetween, largestFitting } from "../../search.ts";
import { portionsFor } from "./costing.ts";
import type { Odds, Option } from "./odds.ts";

export interface Shopping {
  readonly demand: Demand;
  readonly levels: readonly Level[];
  readonly odds: Odds;
  /** What running out costs, as a multiple of the sales lost. */
  readonly caution: number;
  /** What an ingredient that we fail to win costs, as a multiple of the sales that needed it. */
  readonly stake: number;
  readonly budget: number;
  readonly limits: Limits;
}

export type Line = Bid & Option;

export interface Basket {
  readonly lines: readonly Line[];
  /** The orders in a turn that the stock is sized for. */
  readonly rush: number;
  /** Whether money or a limit held it below the best size. */
  readonly isCramped: boolean;
}

/**
 * Where the stock is looked at during a service, as steps from the square root of the rush. On that scale,
 * ingredients run out over the same stretch whatever the size of the crowd.
 */
const CHECKPOINTS = [-2, -1, -0.3, 0.3, 0.9, 1.6, 2.4, 3.5, 5, 7];
/** While the budget binds, a coin is taken to be worth each of these in turn, which lowers the bids. */
const COIN_VALUES = [1, 2, 4, 8, 16];

/**
 * Ingredients run out together in a rush, and an order needs all of its own. So the stock is sized as a whole,
 * for the rush at which one more order's ingredients cost what they are expected to earn.
 */
export function chooseBasket({ demand, levels, odds, caution, stake, budget, limits }: Shopping): Basket {
  const { needs, dishes } = demand;
  const orders = sumBy(dishes, (dish) => dish.orders);
  if (needs.length === 0 || !(orders > 0)) return { lines: [], rush: 0, isCramped: false };
  const price = sumBy(dishes, (dish) => dish.orders * dish.price) / orders;
  const shares = needs.map((need) => need.orders / orders);
  const perDish = sumBy(shares, (share) => share);
  /** The chance that an order finds all its ingredients, if each is there with the given chance. */
  const allOf = (chanceOf: (i: number) => number): number =>
    (sumBy(shares, (share, i) => share * chanceOf(i)) / perDish) ** perDish;
  const ordersUpTo = (most: number): number =>
    sumBy(levels, ({ factor, weight }) => weight * Math.min(most, factor * orders));

  const linesFor = (rush: number, options: readonly Option[]): Line[] =>
    needs.map(({ ingredient, portion }, i) => {
      const units = portion * Math.round(portionsFor(shares[i] as number, rush));
      const { bid, chance } = options[i] as Option;
      return { ingredient, bid, chance, quantity: clamp(units, limits.minQuantity, limits.maxQuantity) };
    });

  function servedBy(lines: readonly Line[], rush: number): number {
    const portions = lines.map(({ quantity }, i) => Math.floor(quantity / (needs[i]?.portion as number)));
    let [served, from] = [0, 0];
    const root = Math.sqrt(rush);
    for (const end of [root / 2, ...CHECKPOINTS.map((step) => root + step)]) {
      if (end <= from) continue;
      const isLeft = (i: number): number =>
        1 - chanceOfReaching(portions[i] as number, (shares[i] as number) * ((from + end) / 2) ** 2);
      served += allOf(isLeft) * (ordersUpTo(end ** 2) - ordersUpTo(from ** 2));
      from = end;
    }
    return served;
  }

  function basketWith(options: readonly Option[]): Basket & { worth: number } {
    const filled = allOf((i) => (options[i] as Option).chance);
    const worthOf = (rush: number): number => {
      const lines = linesFor(rush, options);
      return caution * price * filled * servedBy(lines, rush) - basketCost(lines);
    };
    const fits = (rush: number): boolean => {
      const lines = linesFor(rush, options);
      return basketCost(lines) <= budget && sumBy(lines, ({ quantity }) => quantity) <= limits.maxUnits;
    };
    const wanted = bestBetween(orders / 20, 30 * (orders + 1), worthOf);
    const rush = fits(wanted) ? wanted : largestFitting((factor) => factor * wanted, fits);
    return { lines: linesFor(rush, options), rush, isCramped: rush < wanted, worth: worthOf(rush) };
  }

  const bidsFor = (rush: number, coin: number): Option[] =>
    needs.map(({ ingredient, portion, revenue }, i) => {
      const cost = coin * portion * portionsFor(shares[i] as number, rush);
      const atStake = stake * revenue * (ordersUpTo(rush) / orders);
      return maxBy(odds(ingredient), ({ bid, chance }) => chance * (atStake - bid * cost)) as Option;
    });

  let best = basketWith(bidsFor(2 * orders, 1));
  const hasChoice = needs.some(({ ingredient }) => odds(ingredient).length > 1);
  for (const coin of hasChoice ? COIN_VALUES : []) {
    const next = basketWith(bidsFor(best.rush, coin));
    if (coin > 1 && next.worth < best.worth) break;
    best = next;
    if (!best.isCramped) break;
  }
  return best;
}
