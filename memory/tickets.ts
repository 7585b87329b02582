import { sortBy, union } from "es-toolkit";
import { isSafe } from "../game/catalog.ts";
import { addStock, canCook } from "../game/stock.ts";
import { isWaiting, type Meal } from "../game/wire.ts";
import { rememberedIntolerances, rememberStated } from "./intolerances.ts";
import type { GameMemory } from "./memory.ts";
import { isSeated, markServed, type Pass } from "./pass.ts";
import type { Plate, Ticket } from "./tables/operating.ts";

export function isCookable({ catalog, board }: GameMemory, dish: string): boolean {
  const recipe = catalog.byName.get(dish);
  return recipe !== undefined && canCook(recipe, board.stock);
}

/** The server never took the call, so the plate's ingredients are free again. */
export function unfire({ catalog, board, pass, tables }: GameMemory, plate: Plate): void {
  tables.atomically(() => {
    board.set({ stock: addStock(board.stock, catalog.byName.get(plate.dish)?.ingredients ?? {}) });
    pass.updatePlate(plate, { status: "void" });
  });
}

/** Writes a ticket for an order. One that the rules cannot read stays `reading`, as a puzzle. */
export function openTicket(memory: GameMemory, pass: Pass, clientName: string, orderText: string): Ticket {
  const ticket = pass.addTicket(clientName, orderText);
  const menu = new Set(memory.board.menu.map(({ name }) => name));
  const { dish, match, intolerances, unreadIntolerance } = memory.reader.read(orderText, menu);
  if (dish === null || match === "none" || unreadIntolerance) {
    pass.updateTicket(ticket, { intolerances, interpretedDish: match === "exact" ? dish : null });
  } else {
    assignDish(memory, pass, ticket, { interpretedDish: dish, readBy: match, intolerances });
  }
  return ticket;
}

type Reading = Pick<Ticket, "interpretedDish" | "readBy" | "intolerances">;

/** The one way for a ticket to start waiting for a plate, so that no dish escapes the check. */
export function assignDish({ catalog }: GameMemory, pass: Pass, ticket: Ticket, reading: Reading): void {
  const recipe = catalog.byName.get(reading.interpretedDish ?? "");
  if (recipe && isSafe(recipe, reading.intolerances)) {
    pass.updateTicket(ticket, { ...reading, outcome: "waiting" });
  } else if (recipe && reading.readBy !== "exact") {
    // It was only our guess at what they meant, so another dish may do.
    pass.updateTicket(ticket, { ...reading, interpretedDish: null, outcome: "reading" });
  } else {
    const note = recipe ? "intolerant to the dish" : "no safe dish fits";
    pass.updateTicket(ticket, { ...reading, outcome: "refused", note });
  }
}

/** Whether a meal's row could still tell us something. A turn's list only grows, and is read many times. */
export function isUnfinishedMeal(pass: Pass): (mealId: string) => boolean {
  const finished = new Set(pass.tickets.filter((ticket) => !isSeated(ticket)).map(({ mealId }) => mealId));
  return (mealId) => !finished.has(mealId);
}

/**
 * Brings the tickets in line with `/meals`, and returns those that changed. An event has no id and names
 * are not unique, so a new row takes the oldest ticket with its name and its order. A row with no such
 * ticket is a customer whose event we missed.
 */
export function matchMeals(memory: GameMemory, pass: Pass, meals: readonly Meal[]): Ticket[] {
  const byMeal = new Map(pass.tickets.map((ticket) => [ticket.mealId, ticket]));
  const unmatched = pass.tickets.filter(({ mealId }) => mealId === null);
  const changed = new Set<Ticket>();

  let mealPosition = pass.tickets.length - unmatched.length;

  function link(meal: Meal): Ticket {
    const { customer, request, customerId: clientId } = meal;
    const ticket =
      unmatched.find(
        (candidate) => candidate.mealId === null && isSameOrder(candidate, customer.name, request),
      ) ?? openTicket(memory, pass, customer.name, request);
    pass.updateTicket(ticket, { mealId: meal.id, mealPosition: mealPosition++, clientId });
    const remembered = rememberedIntolerances(memory.tables, clientId);
    if (ticket.intolerances.length > 0) {
      const { doubtful = [] } = memory.reader.read(ticket.orderText);
      rememberStated(memory.tables, ticket, ticket.intolerances, doubtful);
    }
    const intolerances = union(ticket.intolerances, remembered);
    if (ticket.outcome === "waiting") assignDish(memory, pass, ticket, { ...ticket, intolerances });
    else pass.updateTicket(ticket, { intolerances });
    changed.add(ticket);
    return ticket;
  }

  const oldestFirst = sortBy(meals, [
    ({ startTime }) => new Date(startTime ?? 0).getTime(),
    ({ id }) => Number(id),
  ]);
  memory.tables.atomically(() => {
    for (const meal of oldestFirst) {
      const ticket = byMeal.get(meal.id) ?? link(meal);
      if (isWaiting(meal) || !isSeated(ticket)) continue;
      if (meal.status === "served") markServed(pass, ticket);
      else pass.updateTicket(ticket, { outcome: "lost" });
      changed.add(ticket);
    }
  });
  return [...changed];
}

export function isSameOrder(ticket: Ticket, clientName: string, orderText: string): boolean {
  return ticket.clientName.trim() === clientName.trim() && ticket.orderText.trim() === orderText.trim();
}
