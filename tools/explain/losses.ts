import { groupBy, mean, meanBy, orderBy, sortBy, sumBy } from "es-toolkit";
import { type LossCause, MISSED_CAUSES } from "../../memory/causes.ts";
import type { Ledger, Ticket, TurnSummary } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { NOTHING_LOST, SERIOUS_SHARE, sharesLost } from "./shares-lost.ts";
import { isUnserved, type StoredTurn } from "./stored-turn.ts";

/** A missed turn with no plan of its own is priced from the plans of this many turns around it. */
const NEIGHBOURS = 3;

export interface Loss {
  readonly cause: string;
  readonly count: number;
  /** An estimate, and null where nothing shows what it was. */
  readonly cost: number | null;
  /** A missed turn, a lost auction or a crash, as against the cost of ordinary play. */
  readonly isMishap: boolean;
}

const CUSTOMERS: Readonly<Record<LossCause, string>> = {
  no_stock: "Customers lost for lack of stock",
  away: "Customers lost in a crash or an outage",
  unsafe: "Customers who could not eat their dish",
  unread: "Customers whose order was not understood",
  refused: "Customers whose dish the server refused",
  unlisted: "Customers whom the server listed too late",
  late: "Customers who left before their plate",
};

function loss(cause: string, count: number, cost: number | null, isMishap = false): Loss {
  return { cause, count, cost, isMishap };
}

/** What a turn lost, or has lost so far. */
export function lossesOf(tables: Tables, turn: StoredTurn): Loss[] {
  const { turnId, summary } = turn;
  const unexplained = Math.max(0, -(summary?.unexplained ?? 0));
  const fees = loss("Turns with money that nothing explains", unexplained > 0 ? 1 : 0, unexplained);
  if (!summary?.missed) return totalLosses([...playLosses(turn), fees]);

  // Its customers and its stock went with it, so they are not counted again.
  const planned = turn.plan?.expected.profit.mid ?? usualProfit(tables, turnId);
  const cost = planned === null ? null : Math.max(0, planned - summary.revenue + (summary.cost ?? 0));
  return totalLosses([loss(`Missed turns: ${MISSED_CAUSES[summary.missed]}`, 1, cost, true), fees]);
}

function playLosses({ ledger, plan, summary, tickets }: StoredTurn): Loss[] {
  const planned = Math.max(0, plan?.expected.profit.mid ?? 0);
  const { auction, menu } = ledger && (summary || ledger.finalPlan) ? sharesLost(ledger) : NOTHING_LOST;
  const share = auction + menu;
  const isLost = auction >= SERIOUS_SHARE;
  const isEmpty = summary !== undefined && tickets.length === 0 && share < 1;
  return [
    loss(
      isLost ? "Lost auctions" : "Auctions that left us short",
      auction > 0 ? 1 : 0,
      auction * planned,
      isLost,
    ),
    loss("Menus cut by a refusal, a limit or an edit", menu > 0 ? 1 : 0, menu * planned),
    loss("Turns with no customer", isEmpty ? 1 : 0, plan ? (1 - share) * planned : null),
    ...tickets.filter(isUnserved).map((ticket) => {
      const cause = ticket.cause ? CUSTOMERS[ticket.cause] : "Customers not served";
      return loss(cause, 1, worthOf(ticket, ledger), ticket.cause === "away");
    }),
    ...(summary ? leftOvers(summary) : []),
  ];
}

function leftOvers({ analysis: { unpaid, wasteCost }, ingredientsWasted }: TurnSummary): Loss[] {
  return [
    loss("Turns with unpaid plates", unpaid > 0 ? 1 : 0, unpaid),
    loss("Units left over", ingredientsWasted ?? 0, wasteCost),
  ];
}

/** One line for each cause that occurred: the mishaps first, and then the dearest. */
export function totalLosses(losses: readonly Loss[]): Loss[] {
  const occurred = losses.filter(({ count }) => count > 0);
  const totals = Object.entries(groupBy(occurred, ({ cause }) => cause)).map(([cause, own]) => ({
    cause,
    count: sumBy(own, ({ count }) => count),
    cost: own.every(({ cost }) => cost === null) ? null : Math.round(sumBy(own, ({ cost }) => cost ?? 0)),
    isMishap: own.some(({ isMishap }) => isMishap),
  }));
  return orderBy(totals, ["isMishap", ({ cost }) => cost ?? 0], ["desc"]);
}

function usualProfit(tables: Tables, turnId: number): number | null {
  const planned = tables.turn_books.distinct("turnId").map((id) => ({ id, distance: Math.abs(id - turnId) }));
  const profits = sortBy(planned, ["distance"])
    .slice(0, NEIGHBOURS)
    .flatMap(({ id }) => tables.turn_books.find({ turnId: id }))
    .flatMap(({ isLate, plan }) => (isLate ? [] : plan.expected.profit.mid));
  return profits.length > 0 ? mean(profits) : null;
}

/** The menu price of the dish that was ordered, or the mean one where the order was never read. */
export function worthOf({ price, interpretedDish }: Ticket, ledger: Ledger | undefined): number | null {
  const { menu = [] } = (ledger?.finalPlan?.menu.length ? ledger.finalPlan : ledger?.plan) ?? {};
  const listed = price ?? menu.find(({ name }) => name === interpretedDish)?.price;
  return listed ?? (menu.length > 0 ? Math.round(meanBy(menu, (dish) => dish.price)) : null);
}
