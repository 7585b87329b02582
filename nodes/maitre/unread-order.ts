import { difference, union } from "es-toolkit";
import { rememberStated } from "../../memory/intolerances.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { assignDish, isCookable } from "../../memory/tickets.ts";
import { showTickets } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import type { Update } from "../state.ts";
import { askModelForDish } from "./ask-model.ts";

/** Counted from the order, so that waits in a queue do not add up, and the plate still has time to cook. */
const THINKING_MS = 12_000;

/** An order that the rules could not read goes to the model, or else gets the closest safe dish. */
export async function guessOrder(ticketId: number, { memory, model }: Dependencies): Promise<Update> {
  const { service, liveState, catalog, reader, tables, phaseSignal } = memory;
  const ticket = service.tickets.find((candidate) => candidate.ticketId === ticketId);
  // With the stock uncounted, nothing would seem cookable. The next look at the meals asks again.
  if (ticket?.outcome !== "reading" || !memory.ledger?.won) return {};

  // When the dish is plain and only an intolerance is not, no other dish will do.
  const named = ticket.interpretedDish;
  const known = ticket.intolerances;
  const deadlineMs = ticket.timestamp + scaleToServerSpeed(liveState, THINKING_MS, 500) - memory.now();
  const { dish, intolerances } = await askModelForDish({
    model: deadlineMs > 0 ? model : undefined,
    catalog,
    reader,
    text: ticket.orderText,
    candidates: named
      ? [named]
      : liveState.menu.map(({ name }) => name).filter((name) => isCookable(memory, name)),
    intolerances: known,
    turn: ticket.turnId,
    signal: phaseSignal,
    deadlineMs,
  });
  if (ticket.outcome !== "reading") return {};

  // What only a model has read must not cost the customer a later meal.
  const readByModel = difference(intolerances, known);
  rememberStated(tables, ticket, readByModel, readByModel);
  assignDish(memory, service, ticket, {
    interpretedDish: dish,
    readBy: named ? "exact" : "puzzle",
    intolerances: union(ticket.intolerances, intolerances),
  });
  return { sent: [outgoing("cook", {}), outgoing("serve", {})], tickets: showTickets(memory, [ticket]) };
}
