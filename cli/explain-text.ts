import { compact } from "es-toolkit";
import { counted, figure, ordinal, span } from "../game/figures.ts";
import type { Estimate } from "../strategy/plan.ts";
import type { CustomerExplanation } from "../tools/explain/customer.ts";
import type { Explanation } from "../tools/explain/explain.ts";
import type { GameReport } from "../tools/explain/game.ts";
import type { LimitsInWords } from "../tools/explain/limits.ts";
import type { Loss } from "../tools/explain/losses.ts";
import type { TurnExplanation, TurnResult } from "../tools/explain/turn.ts";

type Line = string | false | null | undefined;

/** An explanation for a terminal. The lines hold other people's text as it came. */
export function linesOf(explanation: Explanation): string[] {
  if (explanation.about === "game") return gameLines(explanation);
  if (explanation.about === "turn") return turnLines(explanation);
  const { customer, ingredient } = explanation;
  return [
    ...(customer ? customerLines(customer) : []),
    ...(ingredient ? section(`${ingredient.name} in turn ${ingredient.turn}`, ingredient.story) : []),
  ].slice(1);
}

/** Nothing at all, if it has no line. */
function section(title: string, lines: readonly Line[]): string[] {
  const body = compact(lines).map((line) => `  ${line}`);
  return body.length > 0 ? ["", title, ...body] : [];
}

/** Figures are set right, in columns. The last cell of a row is text of any length. */
function table(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const all = rows.length > 0 ? [head, ...rows] : [];
  const widths = head
    .slice(0, -1)
    .map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  return all.map((row) =>
    row
      .map((cell, column) => cell.padStart(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function lossLines(losses: readonly Loss[]): string[] {
  const rows = losses.map(({ cause, count, cost }) => [figure(cost), figure(count), cause]);
  return section("What it cost us", table(["Cost", "Count", "Cause"], rows));
}

function limitLines({ standingOrders, learned }: LimitsInWords): string[] {
  return section("Limits in force", [
    standingOrders.length > 0 && `Standing orders: ${standingOrders.join("; ")}.`,
    learned.length > 0 && `Learned from the server: ${learned.join("; ")}.`,
  ]);
}

function gameLines(report: GameReport): string[] {
  const { gameId, turn, phase, turnsSettled, profit, served, lost, standings, restaurantId } = report;
  const us = standings.find((row) => row.restaurantId === restaurantId);
  const rival = standings.find((row) => row !== us);
  const lead = us && rival ? us.balance - rival.balance : 0;
  const turns = report.turns.map(({ turn, expected, profit, served, lost, mainLoss: loss }) => [
    String(turn),
    ...[expected, profit, served, lost].map(figure),
    loss ? `${loss.cause} (${figure(loss.cost)})` : "",
  ]);
  const dishes = report.bestDishes.map(({ dish, served, revenue }) => [
    figure(revenue),
    figure(served),
    dish,
  ]);
  return [
    ...section(
      `Game ${gameId}${turn === null ? "" : `, last seen in turn ${turn} (${phase ?? "phase unknown"})`}`,
      [
        `In ${counted(turnsSettled, "settled turn")} we made ${figure(profit)}, served ${counted(served, "order")} and lost ${figure(lost)}.`,
        us &&
          rival &&
          `We are ${ordinal(us.rank)} of ${standings.length} with ${figure(us.balance)}, ${figure(Math.abs(lead))} ${lead < 0 ? "behind" : "ahead of"} ${rival.name}.`,
      ],
    ),
    ...section("Turns", table(["Turn", "Planned", "Profit", "Served", "Lost", "Main loss"], turns)),
    ...lossLines(report.losses),
    ...limitLines(report.limits),
    ...section("Best dishes", table(["Revenue", "Served", "Dish"], dishes)),
    ...section(
      "Notices",
      report.notices.map(({ turnId, text }) => `Turn ${turnId}: ${text}`),
    ),
  ].slice(1);
}

function turnLines(explanation: TurnExplanation & { gameId: number }): string[] {
  const { gameId, turn, isSettled, plan, result, losses, lostCustomers, failedCalls, notices } = explanation;
  const about = (estimate: Estimate): string => `${figure(estimate.mid)} (${span(estimate)})`;
  const lost = lostCustomers.map(({ ticketId, cost, clientName, interpretedDish, cause }) => [
    `#${ticketId}`,
    figure(cost),
    `${clientName}, for ${interpretedDish ?? "an order that was not read"}: ${cause}`,
  ]);
  return [
    `Turn ${turn} of game ${gameId}${isSettled ? "" : ", which is not settled"}`,
    ...section(
      "The plan",
      plan
        ? [
            `The ${plan.strategy} strategy planned ${counted(plan.dishes, "dish", "dishes")}${plan.prices ? ` at ${span(plan.prices)}` : ""}, and ${counted(plan.units, "unit")} for ${figure(plan.cost)}.`,
            `It expected ${about(plan.expected.orders)} orders and a profit of ${about(plan.expected.profit)}.`,
            ...plan.explanation.map((line) => `| ${line}`),
          ]
        : ["The player made none before the auction."],
    ),
    ...limitLines(explanation.limits),
    ...section("What happened", resultLines(result, isSettled)),
    ...lossLines(losses),
    ...section(
      "Customers who were not served (--customer tells more)",
      table(["Ticket", "Cost", "Who and why"], lost),
    ),
    ...section(
      "Calls that did not succeed",
      failedCalls.map(
        ({ tool, status, reason, count }) =>
          `${tool}, ${status} ${counted(count, "time")}${reason ? `: ${reason}` : ""}`,
      ),
    ),
    ...section(
      "Notices",
      notices.map(({ text }) => text),
    ),
  ];
}

function resultLines(result: TurnResult, isSettled: boolean): Line[] {
  const { unitsAsked, unitsWon, auctionCost, dishes, orders, served, profit, unexplained, balance, rank } =
    result;
  return [
    result.missed && `We missed this turn: ${result.missed}.`,
    unitsAsked === null
      ? `No bid of ours ${isSettled ? "was" : "has been"} accepted.`
      : `We bid for ${counted(unitsAsked, "unit")}.`,
    unitsWon !== null &&
      unitsWon + (unitsAsked ?? 0) > 0 &&
      `The auction gave us ${figure(unitsWon)}, for ${figure(auctionCost)}.`,
    dishes !== null && `The menu had ${counted(dishes, "dish", "dishes")}.`,
    orders !== null && `${counted(orders, "order")} came, and we served ${figure(served)}.`,
    profit === null
      ? isSettled && "The profit is unknown."
      : `The profit ${isSettled ? "was" : "so far is"} ${figure(profit)}.`,
    unexplained
      ? `Nothing explains a ${unexplained < 0 ? "fall" : "rise"} of ${figure(Math.abs(unexplained))} in the balance.`
      : null,
    balance !== null &&
      `We ended with ${figure(balance)}${rank === null ? "" : `, in ${ordinal(rank)} place`}.`,
  ];
}

function customerLines({ orders, orderCount }: CustomerExplanation): string[] {
  return [
    ...(orderCount > orders.length
      ? ["", `These are the last ${orders.length} of ${orderCount} orders. Give --turn for others.`]
      : []),
    ...orders.flatMap(({ clientName, turnId, ticketId, orderText, reading, steps, ending }) =>
      section(`Turn ${turnId}, ticket #${ticketId}: ${clientName}`, [
        `They said: "${orderText}"`,
        reading,
        ...steps.map(({ seconds, text }) => `${seconds.toFixed(2).padStart(6)} s  ${text}`),
        ending,
      ]),
    ),
  ];
}
