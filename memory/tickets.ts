import { sortBy, union } from "es-toolkit";
import { isSafe } from "../game/catalog.ts";
import { canCookDish } from "../game/stock.ts";
import { isWaiting, type Meal } from "../game/wire.ts";
import { rememberedIntolerances, rememberStated } from "./intolerances.ts";
import { loseTickets } from "./losses.ts";
import type { GameMemory } from "./memory.ts";
import { isSeated, markServed, type ServiceState } from "./service.ts";
import type { Plate, Ticket } from "./tables/operating.ts";

export function isCookable({ catalog, liveState }: GameMemory, dish: string): boolean {
  return canCookDish(catalog, dish, liveState.stock);
}

/** The server never took the call, so the plate's ingredients are free again. */
export function unfire({ catalog, holdings, service, tables }: GameMemory, plate: Plate): void {
  tables.atomically(() => {
    holdings.giveBack(catalog.byName.get(plate.dish)?.ingredients ?? {});
    service.updatePlate(plate, { status: "void" });
  });
}

/** Writes a ticket for an order. One that the rules cannot read stays `reading`. */
export function openTicket(
  memory: GameMemory,
  service: ServiceState,
  clientName: string,
  orderText: string,
): Ticket {
  const ticket = service.addTicket(clientName, orderText);
  const menu = new Set(memory.liveState.menu.map(({ name }) => name));
  const { dish, match, intolerances, unreadIntolerance } = memory.reader.read(orderText, menu);
  if (dish === null || match === "none" || unreadIntolerance) {
    service.updateTicket(ticket, { intolerances, interpretedDish: match === "exact" ? dish : null });
  } else {
    assignDish(memory, service, ticket, { interpretedDish: dish, readBy: match, intolerances });
  }
  return ticket;
}

type Reading = Pick<Ticket, "interpretedDish" | "readBy" | "intolerances">;

/** The one way for a ticket to start waiting for a plate, so that no dish escapes the check. */
export function assignDish(
  { catalog }: GameMemory,
  service: ServiceState,
  ticket: Ticket,
  reading: Reading,
): void {
  const recipe = catalog.byName.get(reading.interpretedDish ?? "");
  if (recipe && isSafe(recipe, reading.intolerances)) {
    service.updateTicket(ticket, { ...reading, outcome: "waiting" });
  } else if (recipe && reading.readBy !== "exact") {
    // It was only our guess at what they meant, so another dish may do.
    service.updateTicket(ticket, { ...reading, interpretedDish: null, outcome: "reading" });
  } else {
    const note = recipe ? "intolerant to the dish" : "no safe dish fits";
    service.updateTicket(ticket, {
      ...reading,
      outcome: "refused",
      note,
      cause: recipe ? "unsafe" : "unread",
    });
  }
}

/** Whether a meal's row could still tell us something. A turn's list only grows, and is read many times. */
export function isUnfinishedMeal(service: ServiceState): (mealId: string) => boolean {
  const finished = new Set(service.tickets.filter((ticket) => !isSeated(ticket)).map(({ mealId }) => mealId));
  return (mealId) => !finished.has(mealId);
}

/**
 * Brings the tickets in line with `/meals`, and returns those that changed. An event has no id and names
 * are not unique, so a new row takes the oldest ticket with its name and its order. A row with no such
 * ticket is a customer whose event we missed.
 */
export function matchMeals(memory: GameMemory, service: ServiceState, meals: readonly Meal[]): Ticket[] {
  const byMeal = new Map(service.tickets.map((ticket) => [ticket.mealId, ticket]));
  const unmatched = service.tickets.filter(({ mealId }) => mealId === null);
  const changed = new Set<Ticket>();

  let mealPosition = service.tickets.length - unmatched.length;

  /** A meal that lacks its words is known only by its name, and its place among the orders heard under that name. */
  function isOneForOne(name: string): boolean {
    const rows = meals.filter(({ id, customer }) => !byMeal.has(id) && customer.name === name);
    return rows.length === unmatched.filter((ticket) => isSameOrder(ticket, name, "")).length;
  }

  function link(meal: Meal): Ticket | undefined {
    const { customer, request, customerId: clientId } = meal;
    if (!request && !isOneForOne(customer.name)) return undefined;
    const ticket =
      unmatched.find(
        (candidate) => candidate.mealId === null && isSameOrder(candidate, customer.name, request),
      ) ?? openTicket(memory, service, customer.name, request);
    service.updateTicket(ticket, { mealId: meal.id, mealPosition: mealPosition++, clientId });
    const remembered = rememberedIntolerances(memory.tables, clientId);
    if (ticket.intolerances.length > 0) {
      const { doubtful = [] } = memory.reader.read(ticket.orderText);
      rememberStated(memory.tables, ticket, ticket.intolerances, doubtful);
    }
    const intolerances = union(ticket.intolerances, remembered);
    if (ticket.outcome === "waiting") assignDish(memory, service, ticket, { ...ticket, intolerances });
    else service.updateTicket(ticket, { intolerances });
    changed.add(ticket);
    return ticket;
  }

  const oldestFirst = sortBy(meals, [
    ({ startTime }) => new Date(startTime ?? 0).getTime(),
    ({ id }) => Number(id),
  ]);
  memory.tables.atomically(() => {
    const left: Ticket[] = [];
    for (const meal of oldestFirst) {
      const ticket = byMeal.get(meal.id) ?? link(meal);
      if (!ticket || isWaiting(meal) || !isSeated(ticket)) continue;
      if (meal.status === "served") markServed(service, ticket);
      else left.push(ticket);
      changed.add(ticket);
    }
    loseTickets(service, left, unmatched);
  });
  return [...changed];
}

/** A name or an order that the server left out matches any, as long as the other is there to go by. */
export function isSameOrder(ticket: Ticket, clientName: string, orderText: string): boolean {
  const pairs = [
    [ticket.clientName.trim(), clientName.trim()],
    [ticket.orderText.trim(), orderText.trim()],
  ].filter((pair) => pair.every(Boolean));
  return pairs.length > 0 && pairs.every(([ours, theirs]) => ours === theirs);
}
