import { mapValues, sortBy, sumBy } from "es-toolkit";
import { auctionBudget } from "../../game/limits.ts";
import type { Stock } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits, type MenuItem } from "../../game/tools.ts";
import type { Recipe } from "../../game/wire.ts";
import { listableRecipes } from "../dishes.ts";
import { levelsOf } from "../estimate.ts";
import { cookable } from "../menu.ts";
import { describeMenuLimits, suitsLimits } from "../menu-limits.ts";
import type { Plan } from "../plan.ts";
import { demandOf, expectedSales } from "../sales.ts";
import type { Situation } from "../strategy.ts";
import { type Belief, harmOf, type Prospects, prospectsOf } from "./belief.ts";
import { swingAt } from "./demand/swing.ts";
import {
  explainAim,
  explainBasket,
  explainDemand,
  explainMenu,
  explainPolicy,
  MENU_LINE,
} from "./explain.ts";
import { demandCurve, forecast, levelsToStock } from "./menu/forecast.ts";
import type { Policy } from "./menu/policy.ts";
import { choosePolicy, menuOf } from "./menu/pricing.ts";
import { fitToStock, type Outlook, ration } from "./menu/ration.ts";
import { selectionsOf } from "./menu/selections.ts";
import { reasonsFor } from "./reasons.ts";
import { buy } from "./stock/buy.ts";
import { likelyBid, oddsOf } from "./stock/odds.ts";

/** What stock can be had: the dishes that it allows, what a unit costs, and the most to spend. */
interface Larder {
  readonly recipes: readonly Recipe[];
  readonly unitCost: (ingredient: string) => number;
  readonly budget: number;
}

function chooseMenu(
  { parameters }: Belief,
  situation: Situation,
  { scenarios, threats, limits }: Prospects,
  { recipes, unitCost, budget }: Larder,
): { items: MenuItem[]; policy?: Policy } {
  const [longest, ...shorter] = selectionsOf(recipes, situation.catalog, limits.maxDishes, unitCost);
  if (!longest) return { items: [] };
  const { curiosity, price } = parameters;
  const policy = choosePolicy({
    scenarios,
    selections: [longest, ...shorter.filter(({ recipes }) => recipes.length >= limits.minDishes)],
    budget,
    limits,
    curiosity,
  });
  return {
    policy,
    items: menuOf(policy, situation, limits, {
      factor: price * situation.nudge.price,
      isMarked: threats.length > 0,
    }),
  };
}

function expectations(
  { orders, revenue, sales }: Pick<Outlook, "orders" | "revenue" | "sales">,
  bill: number,
): Plan["expected"] {
  const served = revenue.mid > 0 ? Math.min(1, sales.revenue / revenue.mid) : 0;
  return { orders, profit: mapValues(revenue, (takings) => takings * served - bill) };
}

export function plan(belief: Belief, situation: Situation): Plan {
  const { catalog, balance, turn } = situation;
  const { auction, parameters } = belief;
  const prospects = prospectsOf(belief, situation);
  const { scenarios, threats, limits } = prospects;
  const budget = auctionBudget(balance, limits);
  const odds = oddsOf(auction, limits, parameters.openingBid);
  const { items, policy } = chooseMenu(belief, situation, prospects, {
    recipes: listableRecipes(catalog, limits),
    unitCost: (ingredient) => likelyBid(odds(ingredient)),
    budget,
  });

  const wish = forecast(items, scenarios, catalog);
  const { menu } = wish;
  const demand = demandOf(menu, catalog);
  const harm = harmOf(belief, situation.reputation, wish.orders.mid);
  // A crowd that is seen to swing is taken to surge further than a log-normal curve allows.
  const caution = parameters.stockCaution * (1 + 2 * swingAt(belief.demand.swings, 0.5).swing ** 3) + harm;
  // Customers for a dish that we cannot list go to the rivals, about a fifth of them to a close one.
  const stake = 1 + sumBy(threats, ({ weight }) => weight) / 5;
  const shopping = {
    demand,
    levels: levelsToStock(wish, scenarios, catalog),
    odds,
    caution,
    stake,
    budget,
    limits,
  };
  const { bids, basket, corners } = buy(shopping, auction, threats[0], situation);

  const sales = expectedSales(demand, levelsOf(wish.orders), basketUnits(bids));
  const expected = expectations({ ...wish, sales }, basketCost(bids));
  const menuLimits = describeMenuLimits(limits);
  return {
    turn,
    menu,
    bids,
    expected,
    demandCurve: demandCurve(menu, scenarios, catalog),
    explanation: [
      explainAim(threats, corners, belief),
      ...explainDemand(belief.demand, scenarios),
      ...explainPolicy(policy, menuLimits),
      explainBasket(auction, basket, bids),
      explainMenu({ menu, expected }),
    ],
    reasons: reasonsFor(bids, { demand, basket, auction, corners, limits, rival: threats[0]?.rival.id }),
    ...(menuLimits && { menuLimits }),
  };
}

/** What the auction charged for this stock. An ingredient's higher bid is filled first. */
function billOf(bids: readonly Bid[], stock: Stock): number {
  const left = { ...stock };
  return sumBy(sortBy(bids, ["bid"]).reverse(), ({ ingredient, bid, quantity }) => {
    const won = Math.min(quantity, left[ingredient] ?? 0);
    left[ingredient] = (left[ingredient] ?? 0) - won;
    return bid * won;
  });
}

export function replan(belief: Belief, situation: Situation, before: Plan, stock: Stock): Plan {
  const { catalog, reputation } = situation;
  const prospects = prospectsOf(belief, situation);
  const { scenarios, limits } = prospects;
  const kitchen = {
    scenarios,
    catalog,
    stock,
    limits,
    harm: harmOf(belief, reputation, before.expected.orders.mid),
  };
  function anew(): MenuItem[] {
    // The stock is bought, so the limits on a basket no longer matter, and a unit costs next to nothing.
    const recipes = cookable(
      listableRecipes(catalog, { ...limits, maxLines: Infinity, maxUnits: Infinity }),
      catalog,
      stock,
    );
    return chooseMenu(belief, situation, prospects, { recipes, unitCost: () => 0.01, budget: 1e9 }).items;
  }
  const best = suitsLimits(before, catalog, limits)
    ? fitToStock(before, kitchen, anew)
    : ration(anew(), kitchen);

  const revised = { menu: best.menu, expected: expectations(best, billOf(before.bids, stock)) };
  const { menuLimits: _, explanation, ...kept } = before;
  const menuLimits = describeMenuLimits(limits);
  return {
    ...kept,
    ...revised,
    explanation: [...explanation.filter((line) => !line.startsWith(MENU_LINE)), explainMenu(revised)],
    ...(menuLimits && { menuLimits }),
  };
}
