import { USUAL_PHASE_MS } from "../../game/phases.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { dishesWanted } from "../../memory/service.ts";
import { isSameOrder, openTicket } from "../../memory/tickets.ts";
import { showTickets } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, outgoing } from "../messages.ts";
import type { Update } from "../state.ts";
import { byMessage, type Step } from "../step.ts";
import { checkMeals, lookUpSoon } from "./check-meals.ts";
import { cook } from "./cook.ts";
import { guessOrder } from "./unread-order.ts";

const inService = byMessage<"maitre">({
  client_spawned: takeOrder,
  unread_order: ({ ticketId }, deps) => guessOrder(ticketId, deps),
  check_meals: (_, deps) => checkMeals(deps),
  cook: (_, deps) => cook(dishesWanted(deps.memory.service), deps),
});

/** The Maître reads each order, fires its plate, and finds out whose it is. */
export const maitre: Step = (state, deps) => {
  const { liveState, catalog } = deps.memory;
  if (liveState.phase !== "serving" || liveState.turn === null) {
    // A customer before service means that its event was lost. `/meals` will bring this one back.
    const isEarly = state.task[0]?.type === "client_spawned" && mayBeInService(deps.memory);
    return isEarly ? { sent: [outgoing("game_phase_changed", { phase: "serving" })] } : {};
  }
  // A new game's recipes are still on their way, and no order can be read without them.
  return catalog.recipes.length === 0 ? { sent: [lookUpSoon(liveState)] } : inService(state, deps);
};

/** Early in a turn, a customer is the last turn's, who was still in the queue when it ended. */
function mayBeInService({ liveState, now }: GameMemory): boolean {
  const { phase, announcedAt, needsResync } = liveState;
  if (phase === "stopped") return false;
  if (phase === null || phase === "waiting" || needsResync.phase || announcedAt === null) return true;
  return now() - announcedAt > scaleToServerSpeed(liveState, USUAL_PHASE_MS[phase], 0);
}

async function takeOrder(
  { clientName, orderText }: DataOf<"client_spawned">,
  deps: Dependencies,
): Promise<Update> {
  const { memory } = deps;
  const { service, liveState } = memory;
  const sent = [lookUpSoon(liveState)];
  service.ordersHeard++;
  // A repeated event looks just like the same order made twice. Only `/meals` can tell, so it decides.
  if (service.tickets.some((ticket) => isSameOrder(ticket, clientName, orderText))) return { sent };

  // Cooking needs no customer id, so it starts at once. One commit stores the ticket and its plate.
  const { ticket, cooking } = memory.tables.atomically(() => {
    const ticket = openTicket(memory, service, clientName, orderText);
    service.followed.add(ticket);
    return { ticket, cooking: cook(ticket.interpretedDish ? [ticket.interpretedDish] : [], deps) };
  });
  if (ticket.outcome === "reading") sent.push(outgoing("unread_order", { ticketId: ticket.ticketId }));
  sent.push(...(await cooking));
  return { sent, tickets: showTickets(memory, [ticket]) };
}
