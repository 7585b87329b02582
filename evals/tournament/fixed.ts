import { basketUnits } from "../../game/tools.ts";
import { cookable, hasNothingToCook } from "../../strategy/menu.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { Situation, Strategy } from "../../strategy/strategy.ts";
import { championBids, championMenu } from "../arena/rivals/champion.ts";

const UNKNOWN = { low: 0, mid: 0, high: 0 };

/** A strategy that learns nothing, and lists what it can cook of its menu. */
export function fixedStrategy(
  name: string,
  choose: (situation: Situation) => Pick<Plan, "menu" | "bids">,
): Strategy {
  return {
    name,
    prior: () => null,
    learn: () => null,
    plan: (_, situation) => ({
      ...choose(situation),
      turn: situation.turn,
      expected: { orders: UNKNOWN, profit: UNKNOWN },
      demandCurve: [],
      explanation: [],
    }),
    replan: (_, { catalog }, plan, stock) => ({ ...plan, menu: cookable(plan.menu, catalog, stock) }),
    shouldClose: (_, service) => hasNothingToCook(service),
  };
}

/** The real champion's policy, as the arena's rival plays it. */
export const champion = fixedStrategy("champion", ({ catalog, balance, random }) => {
  const bids = championBids(catalog, balance, random);
  const menu = championMenu(catalog, basketUnits(bids)).map((dish) => ({ ...dish, expectedOrders: 0 }));
  return { menu, bids };
});
