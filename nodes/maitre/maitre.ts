import { USUAL_PHASE_MS } from "../../game/phases.ts";
import type { LiveState } from "../../memory/live-state.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { dishesWanted } from "../../memory/service.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import { isSameOrder, openTicket } from "../../memory/tickets.ts";
import type { Dependencies } from "../dependencies.ts";
import { checkMeals, lookUpSoon } from "./check-meals.ts";
import { cook } from "./cook.ts";
import { solvePuzzle } from "./puzzle.ts";

/** The Maître reads each order, fires its plate, and finds out whose it is. */
export async function maitre(state: Pick<BrigadeState, "task">, deps: Dependencies): Promise<BrigadeUpdate> {
  const [message] = state.task;
  const { liveState, service, catalog } = deps.memory;
  if (liveState.phase !== "serving" || liveState.turn === null) {
    // A customer before service means that its event was lost. `/meals` will bring this one back.
    const isEarly = message?.type === "client_spawned" && mayBeInService(liveState);
    return isEarly ? { sent: [send("game_phase_changed", { phase: "serving" })] } : {};
  }
  // A new game's recipes are still on their way, and no order can be read without them.
  if (catalog.recipes.length === 0) return { sent: [lookUpSoon(liveState)] };
  switch (message?.type) {
    case "client_spawned":
      return takeOrder(message.data.clientName, message.data.orderText, deps);
    case "puzzle":
      return solvePuzzle(message.data.ticketId, deps);
    case "check_meals":
      return checkMeals(deps);
    default:
      return { sent: await cook(dishesWanted(service), deps) };
  }
}

/** Early in a turn, a customer is the last turn's, who was still in the queue when it ended. */
function mayBeInService(liveState: LiveState): boolean {
  const { phase, announcedAt, doubt } = liveState;
  if (phase === "stopped") return false;
  if (phase === null || phase === "waiting" || doubt.phase || announcedAt === null) return true;
  return moment() - announcedAt > scaleToServerSpeed(liveState, USUAL_PHASE_MS[phase], 0);
}

async function takeOrder(clientName: string, orderText: string, deps: Dependencies): Promise<BrigadeUpdate> {
  const { memory } = deps;
  const { service, liveState } = memory;
  const sent: Outgoing[] = [lookUpSoon(liveState)];
  service.ordersHeard++;
  // A repeated event looks just like the same order made twice. Only `/meals` can tell, so it decides.
  if (service.tickets.some((ticket) => isSameOrder(ticket, clientName, orderText))) return { sent };

  // Cooking needs no customer id, so it starts at once. One commit stores the ticket and its plate.
  const { ticket, cooking } = memory.tables.atomically(() => {
    const ticket = openTicket(memory, service, clientName, orderText);
    return { ticket, cooking: cook(ticket.interpretedDish ? [ticket.interpretedDish] : [], deps) };
  });
  if (ticket.outcome === "reading") sent.push(send("puzzle", { ticketId: ticket.ticketId }));
  sent.push(...(await cooking));
  return { sent, tickets: [{ ...ticket }] };
}
