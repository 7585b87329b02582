import { meanBy, sumBy } from "es-toolkit";
import { type Bid, basketCost } from "../../game/tools.ts";
import { fitBasket } from "../basket.ts";
import type { Level } from "../estimate.ts";
import { chanceOfReaching, type Demand, type Need } from "../sales.ts";
import { largestFitting } from "../search.ts";
import { BID_LADDER } from "./clearing.ts";

const NEVER_NEEDED = 2e-4;
/** Short money cuts bids less than quantities, since a lost ingredient wastes what its neighbours cost. */
const BID_THRIFT = 0.6;

/** `gains[n]` is what the first `n` portions are expected to earn. */
function gainsOf({ orders }: Need, levels: readonly Level[], worth: number): number[] {
  const gains = [0];
  for (let portion = 1, chance = 1; chance > NEVER_NEEDED; portion++) {
    chance = sumBy(levels, ({ factor, weight }) => weight * chanceOfReaching(portion, orders * factor));
    gains.push((gains.at(-1) as number) + worth * chance);
  }
  return gains;
}

/** The newsvendor's rule: the last portion that earns its cost, and at least one. */
function portionsWorth(cost: number, gains: readonly number[]): number {
  let [low, high] = [1, gains.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((gains[middle] as number) - (gains[middle - 1] as number) >= cost) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The lowest bid that is nearly sure to be filled: a first guess at what a unit will cost. */
export function likelyBid(chances: readonly number[]): number {
  return BID_LADDER[chances.findIndex((chance) => chance >= 0.9)] ?? (BID_LADDER.at(-1) as number);
}

export interface Shopping {
  readonly demand: Demand;
  readonly levels: readonly Level[];
  readonly fillChances: (ingredient: string) => readonly number[];
  /** What a lost customer costs beyond the sale, as a share of its price. */
  readonly harm: number;
  readonly stockFactor: number;
  readonly balance: number;
}

/** Each ingredient's most profitable bid and quantity. When the balance binds, money is priced up until they fit. */
export function chooseBasket({ demand, levels, fillChances, harm, stockFactor, balance }: Shopping): Bid[] {
  if (demand.needs.length === 0) return [];
  const unitCost = meanBy(demand.needs, ({ ingredient }) => likelyBid(fillChances(ingredient)));
  const otherCosts = unitCost * (meanBy(demand.dishes, ({ uses }) => uses.length) - 1);
  const lines = demand.needs.map((need) => {
    const price = need.orders > 0 ? need.revenue / need.orders : 0;
    const worth = Math.max(price / 4, price * (1 + harm) - otherCosts);
    return { need, chances: fillChances(need.ingredient), gains: gainsOf(need, levels, worth) };
  });

  const basketAt = (ease: number): Bid[] =>
    lines.map(({ need: { ingredient, portion }, chances, gains }) => {
      let best = { bid: 1, profit: -Infinity };
      for (const [rung, bid] of BID_LADDER.entries()) {
        const cost = (bid * portion) / ease ** BID_THRIFT;
        const portions = portionsWorth(cost, gains);
        const margin = (gains[portions] as number) - cost * portions;
        if (margin <= Math.max(0, best.profit)) break;
        const profit = (chances[rung] as number) * margin;
        if (profit > best.profit) best = { bid, profit };
      }
      const portions = portionsWorth((best.bid * portion) / ease, gains);
      return {
        ingredient,
        bid: best.bid,
        quantity: portion * Math.max(1, Math.round(portions * stockFactor)),
      };
    });

  const fits = (basket: readonly Bid[]): boolean => basketCost(basket) <= balance;
  const wanted = basketAt(1);
  return fits(wanted) ? wanted : fitBasket(largestFitting(basketAt, fits), balance);
}
