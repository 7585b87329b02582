import { meanBy, sumBy } from "es-toolkit";
import { counted, figure, listed, span } from "../../game/figures.ts";
import { type Bid, basketCost } from "../../game/tools.ts";
import { estimateOf } from "../estimate.ts";
import type { Estimate, Plan } from "../plan.ts";
import type { Belief } from "./belief.ts";
import type { DemandBelief } from "./demand/belief.ts";
import type { Model } from "./demand/model.ts";
import { usualSwing } from "./demand/swing.ts";
import type { Policy } from "./menu/policy.ts";
import type { Scenario } from "./menu/scenarios.ts";
import type { Threat } from "./rivals/rivalry.ts";
import type { AuctionBelief } from "./stock/auction.ts";
import { isShort } from "./stock/lots.ts";
import type { Basket } from "./stock/purchase.ts";

const ranged = (estimate: Estimate): string => `${figure(estimate.mid)} (${span(estimate)})`;
const spanOf = (values: readonly number[]): string =>
  span({ low: Math.min(...values), high: Math.max(...values) });

export function explainAim(
  [threat, ...others]: readonly Threat[],
  corners: readonly Bid[],
  belief: Belief,
): string {
  if (!threat) {
    const why =
      belief.parameters.rivalry === 0
        ? "it is set to ignore the race"
        : belief.habits.ourMenu.length === 0
          ? "no rival stands out yet"
          : "no rival is close";
    return `Playing for profit: ${why}.`;
  }
  const { rival, lead } = threat;
  const gap =
    lead === 0 ? "is level with us" : `is ${figure(Math.abs(lead))} ${lead > 0 ? "behind" : "ahead of"} us`;
  const copies =
    rival.follows === null ? "" : ` It copies our menu at ${figure(100 * rival.follows)}% of our prices.`;
  const more = others.length > 0 ? `, and ${figure(others.length)} more within reach` : "";
  const cornered =
    corners.length > 0
      ? ` We bid for all the ${listed(corners.map(({ ingredient }) => ingredient))}, to leave it short.`
      : "";
  return `Playing for first place against restaurant ${rival.id}, which ${gap}${more}.${copies} Prices and bids count what they take from a close rival as well as what they earn.${cornered}`;
}

export function explainDemand(
  { turnsSeen, hypotheses, swings }: DemandBelief,
  scenarios: readonly Scenario[],
): string[] {
  const over = (read: (model: Model) => number): string =>
    ranged(estimateOf(scenarios.map(({ model }) => read(model))));
  const change = hypotheses[0]?.change;
  const busy = Math.exp(1.645 * usualSwing(swings)).toFixed(1);
  const byLowest = meanBy(scenarios, ({ model }) => Number(model.priceSeen === "lowest")) > 0.5;
  return [
    `Turns seen: ${turnsSeen}. A usual turn brings about ${over((model) => Math.exp(model.effect("crowd")))} customers in all, and one turn in twenty brings ${busy} times as many.${change ? ` Last turn changed ${change}.` : ""}`,
    `${byLowest ? "Customers seem to go by a menu's lowest price. " : ""}For every 100 customers drawn at a price of 200, a price of 600 draws ${over((model) => 100 * Math.exp(model.fall(200) - model.fall(600)))}. A menu twice as long draws ${over((model) => 100 * 2 ** model.effect("breadth"))}, and dishes with 17 more points of prestige draw ${over((model) => 100 * Math.exp(model.effect("prestige")))}.`,
  ];
}

export function explainPolicy(policy: Policy | undefined, menuLimits: string): string[] {
  const { trial, hasLossLeader } = policy ?? {};
  const notes = [
    menuLimits && `The menu keeps to these limits: ${menuLimits}.`,
    hasLossLeader && "One dish stands at the lowest price, in case that is what draws customers.",
    trial &&
      `${figure(100 * trial.share)}% of the dishes try a ${trial.factor < 1 ? "lower" : "higher"} price, to learn what price does.`,
  ].filter(Boolean);
  return notes.length > 0 ? [notes.join(" ")] : [];
}

function explainSupply({ supply, raids, lots, doubtedEmpty }: AuctionBelief): string {
  if (raids.rate > 0)
    return `A rival has been buying up whole ingredients, at bids of up to ${figure(raids.price)}.`;
  if (supply.is === "tight") {
    const prices = [...(supply.auctions[0]?.values() ?? [])].map(({ low }) => low);
    const short = counted(lots.filter(isShort).length, "ingredient");
    return `Supply is tight: last turn we were short of ${short}, and it took bids of ${spanOf(prices)} or more.`;
  }
  if (doubtedEmpty) return "Last turn's inventory read as empty, but nothing else bears that out.";
  if (supply.is === "unknown") return "No auction has shown yet what a unit costs.";
  return supply.bid > 1 && !supply.mayBeCheaper
    ? "We got all that we asked for, but lower bids lost."
    : "Supply has been ample.";
}

export function explainBasket(
  auction: AuctionBelief,
  { rush, isCramped }: Basket,
  bids: readonly Bid[],
): string {
  if (bids.length === 0) return `${explainSupply(auction)} Nothing can be bought.`;
  const units = sumBy(bids, ({ quantity }) => quantity);
  const size = isCramped
    ? "all that the budget allows"
    : "and more stock would cost more than the sales that it saves";
  return `${explainSupply(auction)} The basket is ${figure(units)} units at ${spanOf(bids.map(({ bid }) => bid))}, for ${figure(basketCost(bids))}. It covers a rush of ${counted(Math.ceil(rush), "order")}, ${size}.`;
}

export const MENU_LINE = "Menu: ";

export function explainMenu({ menu, expected }: Pick<Plan, "menu" | "expected">): string {
  if (menu.length === 0) return `${MENU_LINE}nothing can be cooked.`;
  const prices = spanOf(menu.map(({ price }) => price));
  return `${MENU_LINE}${counted(menu.length, "dish", "dishes")} at ${prices}. Expected orders ${ranged(expected.orders)}, profit ${ranged(expected.profit)}.`;
}
