import { meanBy, sumBy } from "es-toolkit";
import { figure } from "../../../game/figures.ts";
import type { Estimate } from "../../../strategy/plan.ts";
import { tabulate } from "../../table.ts";
import { excerpt } from "../text.ts";
import type { OrderRead, SavedReplay, SavedTurnReplay } from "./replay.ts";

const COLUMN = 44;

function range({ low, mid, high }: Estimate): string {
  return `${figure(mid)} (${figure(low)} to ${figure(high)})`;
}

function isServedOtherwise({ chosen, served }: OrderRead): boolean {
  return served !== null && served !== chosen;
}

function orderRow(order: OrderRead): string[] {
  const { text, chosen, served } = order;
  const theirs = isServedOtherwise(order) ? `≠ ${served}` : served ? "the same" : "-";
  return [text, chosen ?? "none", theirs].map((cell) => excerpt(cell, COLUMN));
}

function describePlan({ menu, bids, cost }: NonNullable<SavedTurnReplay["plan"]>): string {
  const prices = menu.length > 0 ? ` at a mean price of ${figure(meanBy(menu, ({ price }) => price))}` : "";
  return `${menu.length} dishes${prices}; ${figure(sumBy(bids, ({ quantity }) => quantity))} units, cost ${figure(cost)}`;
}

function describeTurn(replay: SavedTurnReplay): string {
  const { game, turn, assumed, learnedFrom, plan, orders, messages, observed, estimated } = replay;
  const source =
    assumed.balanceFromTurn === null ? "" : ` (turn ${assumed.balanceFromTurn}'s, plus the grant)`;
  const lines = [
    `${game > 1 ? `Game ${game}, turn` : "Turn"} ${turn}${replay.isNumberInferred ? " (its start is missing, so the number is inferred)" : ""}`,
    `  Assumed    seat ${assumed.seat}, balance ${figure(assumed.balance)}${source}`,
    `  Plan       ${plan ? describePlan(plan) : "none"}; earlier turns known: ${learnedFrom.join(", ") || "none"}`,
    estimated && `  Estimated  orders ${range(estimated.orders)}, profit ${range(estimated.profit)}`,
    `  Observed   orders ${figure(observed.orders)}, spend ${figure(observed.spend)}, closing balance ${figure(observed.closingBalance)}`,
    ...messages.map(
      ({ from, text, verdict }) => `  Message    ${verdict}: ${excerpt(`${from}: ${text}`, 100)}`,
    ),
    orders.length > 0 && tabulate(["Order", "Our dish", "The recording team served"], orders.map(orderRow)),
  ];
  return lines.filter(Boolean).join("\n");
}

export function describeSavedReplay({ strategy, seat, unused, turns }: SavedReplay): string {
  const orders = turns.flatMap((turn) => turn.orders);
  const count = (test: (order: OrderRead) => boolean): number => orders.filter(test).length;
  const summary = [
    `${turns.length} turns with the ${excerpt(strategy)} strategy, in ${seat === 0 ? "a newcomer's seat" : `seat ${seat}`}.`,
    `Orders read: ${count(({ chosen }) => chosen !== null)} of ${orders.length}. The recording team served another dish for ${count(isServedOtherwise)} of the ${count(({ served }) => served !== null)} that it is known to have served.`,
    `Messages triaged: ${sumBy(turns, ({ messages }) => messages.length)}.`,
    '"Observed" is what the recording team did. "Estimated" is what the strategy expects of a plan that nobody played.',
    ...(unused.length > 0 ? [`Not used: ${excerpt(unused.join(", "), 200)}.`] : []),
  ];
  return [...turns.map(describeTurn), summary.join("\n")].join("\n\n");
}
