import { union } from "es-toolkit";
import { rememberStated } from "../../memory/intolerances.ts";
import { send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { BrigadeUpdate } from "../../memory/state.ts";
import { assignDish, isCookable } from "../../memory/tickets.ts";
import type { Dependencies } from "../dependencies.ts";
import { askModelForDish } from "./ask-model.ts";

/** Counted from the order, so that puzzles in a queue do not add up, and the plate still has time to cook. */
const THINKING_MS = 12_000;

/** An order that the rules could not read goes to the model, or else gets the closest safe dish. */
export async function solvePuzzle(ticketId: number, { memory, model }: Dependencies): Promise<BrigadeUpdate> {
  const { service, liveState, catalog, reader, tables, phaseSignal } = memory;
  const ticket = service.tickets.find((candidate) => candidate.ticketId === ticketId);
  // With the stock uncounted, nothing would seem cookable. The next round asks again.
  if (ticket?.outcome !== "reading" || !memory.ledger?.won) return {};

  // When the dish is plain and only an intolerance is not, no other dish will do.
  const named = ticket.interpretedDish;
  const known = ticket.intolerances;
  const deadlineMs = ticket.timestamp + scaleToServerSpeed(liveState, THINKING_MS, 500) - moment();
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

  rememberStated(
    tables,
    ticket,
    intolerances.filter((ingredient) => !known.includes(ingredient)),
  );
  assignDish(memory, service, ticket, {
    interpretedDish: dish,
    readBy: named ? "exact" : "puzzle",
    intolerances: union(ticket.intolerances, intolerances),
  });
  return { sent: [send("cook", {}), send("serve", {})], tickets: [{ ...ticket }] };
}
