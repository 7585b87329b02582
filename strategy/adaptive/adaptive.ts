import { mapValues, memoize, sumBy } from "es-toolkit";
import { basketCost, basketUnits } from "../../game/tools.ts";
import { levelsOf } from "../estimate.ts";
import { cookable } from "../menu.ts";
import type { Plan } from "../plan.ts";
import { demandOf } from "../sales.ts";
import type { Strategy, TurnRecord } from "../strategy.ts";
import { type AuctionBelief, fillChances, learnAuction, UNKNOWN_AUCTION, withProbes } from "./auction.ts";
import { type DemandBelief, learnDemand, likeliestModel, UNKNOWN_DEMAND } from "./demand.ts";
import { explainBasket, explainDemand, explainMenu, MENU_LINE } from "./explain.ts";
import { type Habits, learnHabits } from "./field.ts";
import { drawScenarios, forecast } from "./forecast.ts";
import { chooseMenu } from "./pricing.ts";
import { chooseBasket, likelyBid } from "./purchase.ts";
import { fitToStock, type Outlook, outlookOf } from "./ration.ts";

interface Belief {
  readonly demand: DemandBelief;
  readonly habits: Habits;
  readonly auction: AuctionBelief;
}

const CURVE_PRICES = [50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 900, 1000];
const POINTS_FOR_A_LOST_CUSTOMER = 0.5;
/** The turns that a lost point of reputation takes to win back. */
const RECOVERY_TURNS = 2;
const LEAST_HARM = 0.1;

/** What a lost customer costs in later orders, as a share of one sale. */
function harmOf({ demand }: Belief, reputation: number, orders: number): number {
  const perPoint = Math.max(0, likeliestModel(demand).effect("reputation")) / (Math.max(0, reputation) + 25);
  return Math.min(1, LEAST_HARM + perPoint * POINTS_FOR_A_LOST_CUSTOMER * RECOVERY_TURNS * orders);
}

function expectations({ orders, revenue, sales }: Outlook, bill: number): Plan["expected"] {
  const served = revenue.mid > 0 ? sales.revenue / revenue.mid : 0;
  return { orders, profit: mapValues(revenue, (takings) => takings * Math.min(1, served) - bill) };
}

/** When nobody seems to have stayed open, the server has reset the flags, and they say nothing. */
function withoutReset(record: TurnRecord): TurnRecord {
  if (record.restaurants.some(({ stayedOpen }) => stayedOpen)) return record;
  return { ...record, restaurants: record.restaurants.map((one) => ({ ...one, stayedOpen: one.wasOpen })) };
}

/** When no rival seems to have earned anything, their balances are not telling. */
function withoutMuteBalances(record: TurnRecord): TurnRecord {
  const { restaurants, ourId } = record;
  if (restaurants.some(({ id, revenue }) => id !== ourId && (revenue ?? 0) > 0)) return record;
  return {
    ...record,
    restaurants: restaurants.map((one) => (one.id === ourId ? one : { ...one, revenue: null })),
  };
}

/** Learns how customers choose and what the auction asks, and plans for expected profit. */
export const adaptive: Strategy<Belief> = {
  name: "adaptive",

  prior: () => ({ demand: UNKNOWN_DEMAND, habits: new Map(), auction: UNKNOWN_AUCTION }),

  learn({ demand, habits, auction }, seen, catalog) {
    const record = withoutMuteBalances(withoutReset(seen));
    return {
      demand: learnDemand(demand, record, catalog),
      habits: learnHabits(habits, record, catalog),
      auction: learnAuction(auction, record),
    };
  },

  plan(belief, situation) {
    const { catalog, balance, nudge, turn } = situation;
    const scenarios = drawScenarios(belief.demand, belief.habits, situation);
    const chances = memoize(fillChances(belief.auction));
    const wish = chooseMenu(scenarios, situation, (ingredient) => likelyBid(chances(ingredient)));
    const { menu, orders } = forecast(wish, scenarios, catalog);
    const harm = harmOf(belief, situation.reputation, orders.mid);
    const basket = chooseBasket({
      demand: demandOf(menu, catalog),
      levels: levelsOf(orders),
      fillChances: chances,
      harm,
      stockFactor: nudge.stock,
      balance,
    });
    const bids = withProbes(belief.auction, basket);
    const outlook = outlookOf(menu, { scenarios, catalog, stock: basketUnits(bids), harm });
    const expected = expectations(outlook, basketCost(bids));
    const ordersAt = (price: number): Plan["expected"]["orders"] =>
      forecast(
        menu.map(({ name }) => ({ name, price })),
        scenarios,
        catalog,
      ).orders;
    return {
      turn,
      menu,
      bids,
      expected,
      demandCurve: CURVE_PRICES.map((price) => ({ price, orders: ordersAt(price) })),
      explanation: [
        ...explainDemand(belief.demand, scenarios),
        explainBasket(belief.auction, bids),
        explainMenu({ menu, expected }),
      ],
    };
  },

  replan(belief, situation, plan, stock) {
    const { catalog } = situation;
    const kitchen = {
      scenarios: drawScenarios(belief.demand, belief.habits, situation),
      catalog,
      stock,
      harm: harmOf(belief, situation.reputation, plan.expected.orders.mid),
    };
    const best = fitToStock(plan, kitchen);
    const bill = sumBy(
      plan.bids,
      ({ ingredient, bid, quantity }) => bid * Math.min(quantity, stock[ingredient] ?? 0),
    );
    const revised = { menu: best.menu, expected: expectations(best, bill) };
    const kept = plan.explanation.filter((line) => !line.startsWith(MENU_LINE));
    return { ...plan, ...revised, explanation: [...kept, explainMenu(revised)] };
  },

  shouldClose(belief, { catalog, plan, stock, reputation }) {
    const takings = (menu: Plan["menu"]): number => sumBy(menu, (dish) => dish.price * dish.expectedOrders);
    const left = cookable(plan.menu, catalog, stock);
    const lost = takings(plan.menu) - takings(left);
    return left.length === 0 || takings(left) < lost * harmOf(belief, reputation, plan.expected.orders.mid);
  },
};
