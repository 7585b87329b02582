import { mapValues, sumBy } from "es-toolkit";
import { cookable } from "../menu.ts";
import type { Plan } from "../plan.ts";
import type { Strategy } from "../strategy.ts";
import { type Belief, harmOf, learn } from "./belief.ts";
import { UNKNOWN_DEMAND } from "./demand/belief.ts";
import { PARAMETERS } from "./parameters.ts";
import { plan, replan } from "./plan.ts";
import { NO_HABITS } from "./rivals/field.ts";
import { UNKNOWN_AUCTION } from "./stock/auction.ts";

const takings = (menu: Plan["menu"]): number => sumBy(menu, (dish) => dish.price * dish.expectedOrders);

/** Learns how customers choose and what the auction asks. It plays for profit, or against a rival that is close. */
export const adaptive: Strategy<Belief> = {
  name: "adaptive",
  parameters: PARAMETERS,

  prior: (_catalog, values) => ({
    parameters: mapValues(PARAMETERS, ({ value }, name) => values?.[name] ?? value),
    demand: UNKNOWN_DEMAND,
    habits: NO_HABITS,
    auction: UNKNOWN_AUCTION,
  }),
  learn,
  plan,
  replan,

  shouldClose(belief, { catalog, plan: { menu, expected }, stock, reputation }) {
    const left = cookable(menu, catalog, stock);
    const lost = takings(menu) - takings(left);
    return left.length === 0 || takings(left) < lost * harmOf(belief, reputation, expected.orders.mid);
  },
};
