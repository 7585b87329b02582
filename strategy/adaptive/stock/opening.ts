import { sumBy } from "es-toolkit";
import { type Bid, basketCost } from "../../../game/tools.ts";
import { type Basket, chooseBasket, type Shopping } from "./purchase.ts";

/** The share of the budget that the careful bids may take. */
const CAREFUL_SHARE = 0.62;

/** Whether the limits leave room for a second, smaller line of an ingredient. */
function allowsSecondLines({ limits: { maxLines, maxUnits, minQuantity, maxQuantity } }: Shopping): boolean {
  return Math.min(maxLines, maxUnits, maxQuantity) === Infinity && minQuantity === 1;
}

/**
 * The basket before any auction has been seen. The lowest bid always won in the real game, but if it failed
 * the turn would be lost. So stock for a usual turn goes at a careful bid, and only the `extras` for a rush at
 * the lowest, where a miss is cheap. The real server filled each line of an ingredient that was bid for twice.
 */
export function chooseOpening(shopping: Shopping): { basket: Basket; extras: Bid[] } {
  const { budget, limits, odds, demand } = shopping;
  const { minBid } = limits;
  const isCareful = demand.needs.some(({ ingredient }) => odds(ingredient).every(({ bid }) => bid > minBid));
  if (!isCareful || !allowsSecondLines(shopping)) return { basket: chooseBasket(shopping), extras: [] };

  const { lines } = chooseBasket({ ...shopping, budget: CAREFUL_SHARE * budget });
  const left = budget - basketCost(lines);
  const lowest = [{ bid: minBid, chance: 1 }];
  const held = minBid * sumBy(lines, ({ quantity }) => quantity);
  const whole = chooseBasket({ ...shopping, odds: () => lowest, budget: left + held });
  const extras = whole.lines.flatMap(({ ingredient, quantity }, i) => {
    const more = quantity - (lines[i]?.quantity ?? 0);
    return more > 0 && left > 0 ? { ingredient, bid: minBid, quantity: more } : [];
  });
  return { basket: { ...whole, lines }, extras };
}
