import { pick, sortBy } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { figure, listed } from "../../game/figures.ts";
import type { ToolCallRow } from "../../memory/tables/activity.ts";
import type { Ticket } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { matchNames } from "./lookup.ts";
import { worthOf } from "./losses.ts";
import { isUnserved, whyUnserved } from "./stored-turn.ts";

/** A regular can order in every turn of a long game. */
const MAX_ORDERS = 20;

type Call = Pick<ToolCallRow, "tool" | "args" | "status" | "reason" | "ms" | "timestamp">;

/** One order, from the customer's words to its end. */
export interface OrderStory extends Ticket {
  /** How the words were read. */
  readonly reading: string;
  readonly calls: readonly Call[];
  /** The calls with their replies, and the plate. Times are in seconds since the order. */
  readonly steps: readonly { readonly seconds: number; readonly text: string }[];
  readonly ending: string;
}

export interface CustomerExplanation {
  /** How many orders match. Only the last 20 are told. */
  readonly orderCount: number;
  readonly orders: readonly OrderStory[];
}

/** The orders of the customers whom `name` may mean: in one turn, or in the whole game. */
export function explainCustomer(tables: Tables, name: string, turnId?: number): CustomerExplanation {
  const known = tables.service_log.distinct("clientName", { turnId });
  const names = matchNames(name, known);
  if (names.length === 0) {
    const others = known.length > 0 ? `Those who did are ${listed(known, 10)}.` : "Nobody did.";
    throw new UserError(
      `No customer called "${name}" ordered in ${turnId === undefined ? "this game" : `turn ${turnId}`}. ${others}`,
    );
  }
  const tickets = sortBy(
    names.flatMap((clientName) => tables.service_log.find({ turnId, clientName })),
    ["turnId", "ticketId"],
  );
  return {
    orderCount: tickets.length,
    orders: tickets.slice(-MAX_ORDERS).map((ticket) => explainOrder(tables, ticket)),
  };
}

export function explainOrder(tables: Tables, ticket: Ticket): OrderStory {
  const own = pick(ticket, ["turnId", "ticketId"]);
  const calls = tables.tool_calls
    .find(own, { orderBy: "timestamp" })
    .map((call) => pick(call, ["tool", "args", "status", "reason", "ms", "timestamp"]));
  const plates = tables.plates.find(own);
  // A memory from before calls were stored still shows what they did.
  const effects: [number | null, string][] = [
    ...plates.map(({ firedAt }): [number, string] => [firedAt, "The plate went on the fire."]),
    [ticket.servedAt, "The plate was served."],
  ];
  const events: typeof effects = [
    // First, since the call to serve can follow within the millisecond.
    ...plates.map(({ readyAt }): [number | null, string] => [readyAt, "The plate was ready."]),
    ...(calls.length > 0
      ? calls.map((call): [number, string] => [call.timestamp, describeCall(call)])
      : effects),
  ];
  const steps = events.flatMap(([at, text]) =>
    at === null ? [] : { seconds: (at - ticket.timestamp) / 1000, text },
  );
  return {
    ...ticket,
    reading: readingOf(ticket),
    calls,
    steps: sortBy(steps, ["seconds"]),
    ending: endingOf(tables, ticket),
  };
}

const READINGS: Record<NonNullable<Ticket["readBy"]>, string> = {
  exact: "the words fit that dish exactly",
  partial: "the words fit it in part, and no other dish better",
  puzzle: "the rules were unsure, so it is the model's choice or the closest safe dish",
};

function readingOf({ interpretedDish, readBy, intolerances }: Ticket): string {
  const how = readBy ? `: ${READINGS[readBy]}` : "";
  const dish =
    interpretedDish === null ? "No dish was read from the words." : `Read as ${interpretedDish}${how}.`;
  return intolerances.length > 0 ? `${dish} They cannot eat ${listed(intolerances, Infinity)}.` : dish;
}

const REPLIES: Record<Call["status"], string> = {
  done: "accepted",
  refused: "refused",
  throttled: "put off by the rate limit",
  unknown: "left without a clear reply",
};

function describeCall({ tool, args, status, reason, ms }: Call): string {
  const words = reason === null ? "." : `: ${reason}`;
  return `${tool} ${JSON.stringify(args)} was ${REPLIES[status]} after ${figure(ms)} ms${words}`;
}

function endingOf(tables: Tables, ticket: Ticket): string {
  const { turnId, outcome, paid, price, missing } = ticket;
  if (outcome === "served") {
    const payment =
      paid === null ? "; the balance has not confirmed payment" : paid ? ", and paid" : ", but not paid";
    return `Served at ${figure(price)}${payment}.`;
  }
  if (!isUnserved(ticket))
    return `Still ${outcome}${missing?.length ? `: we are out of ${listed(missing)}` : ""}.`;
  const worth = worthOf(ticket, tables.turn_books.find({ turnId })[0]);
  return `Not served: ${whyUnserved(ticket)}. The sale was worth ${figure(worth)}.`;
}
