import { sumBy } from "es-toolkit";
import { type Bid, basketCost } from "../../game/tools.ts";
import { estimateOf } from "../estimate.ts";
import type { Estimate, Plan } from "../plan.ts";
import { type AuctionBelief, isTight } from "./auction.ts";
import type { DemandBelief } from "./demand.ts";
import type { Scenario } from "./forecast.ts";
import type { Model } from "./model.ts";

function figure(value: number, digits = 0): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: digits, signDisplay: "negative" } as object);
}

function ranged({ low, mid, high }: Estimate, digits = 0): string {
  return `${figure(mid, digits)} (${figure(low, digits)} to ${figure(high, digits)})`;
}

function span(values: readonly number[]): string {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low === high ? figure(low) : `${figure(low)} to ${figure(high)}`;
}

export function explainDemand(
  { turnsSeen, stories }: DemandBelief,
  scenarios: readonly Scenario[],
): string[] {
  const over = (read: (model: Model) => number, digits = 0): string =>
    ranged(estimateOf(scenarios.map(({ model }) => read(model))), digits);
  const change = stories[0]?.change;
  return [
    `Turns seen: ${turnsSeen}. The crowd is about ${over((model) => Math.exp(model.effect("crowd")))}.${change ? ` Last turn changed ${change}.` : ""}`,
    `A dish at 600 keeps ${over((model) => 100 * Math.exp(model.fall(200) - model.fall(600)))} percent of its pull at 200.`,
    `Effects on pull: breadth ${over((model) => model.effect("breadth"), 2)}, prestige ${over((model) => model.effect("prestige"), 2)}, reputation ${over((model) => model.effect("reputation"), 2)}.`,
  ];
}

export function explainBasket(auction: AuctionBelief, bids: readonly Bid[]): string {
  const last = auction.recent[0];
  const supply = !last
    ? "No auction seen yet."
    : isTight(auction)
      ? `Supply is tight: we were short of ${last.shortfalls} ingredients, and they cleared at ${span([...last.prices.values()].map(({ low }) => low))} or more.`
      : "Supply has been ample.";
  if (bids.length === 0) return `${supply} The balance buys nothing.`;
  const units = sumBy(bids, ({ quantity }) => quantity);
  return `${supply} The basket is ${figure(units)} units at ${span(bids.map(({ bid }) => bid))}, for ${figure(basketCost(bids))}.`;
}

export const MENU_LINE = "Menu: ";

export function explainMenu({ menu, expected }: Pick<Plan, "menu" | "expected">): string {
  if (menu.length === 0) return `${MENU_LINE}nothing can be cooked.`;
  const prices = span(menu.map(({ price }) => price));
  return `${MENU_LINE}${menu.length} dishes at ${prices}. Expected orders ${ranged(expected.orders)}, profit ${ranged(expected.profit)}.`;
}
