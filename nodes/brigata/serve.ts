import { rememberFailure } from "../../memory/intolerances.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import {
  hasPlateToServe,
  isSeated,
  markServed,
  nextToServe,
  recallPlate,
  type ServiceState,
} from "../../memory/service.ts";
import type { Plate, Ticket } from "../../memory/tables/operating.ts";
import { showTickets } from "../channels.ts";
import { backoff, withoutHoldingUp } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import type { ShownTicket } from "../state.ts";

/** A refusal may only mean that the plate was not ready, or that we call too often, so a few do not end a ticket. */
const MAX_REFUSALS = 8;
const BUSY_MS = 1000;
/** The slowest dish cooks in 15 s. */
const DELAYED_MS = 20_000;
/** The real server turns a wrong dish down only after it has used the plate and ended the meal. */
const WRONG_DISH = /does not have ordered dish/i;
const INTOLERANCE = /intol+eran|allerg/i;

export async function serveReadyPlates(
  deps: Dependencies,
): Promise<{ sent: Outgoing[]; tickets: ShownTicket[] }> {
  const { service } = deps.memory;
  const calls: Promise<Outgoing[]>[] = [];
  const tickets: Ticket[] = [];
  const lookUp: Outgoing[] = [];
  for (const plate of service.plates.filter(({ status }) => status === "ready")) {
    const ticket = nextToServe(service, plate.dish);
    if (ticket && holdForFreshLook(deps.memory, ticket)) {
      lookUp.push(outgoing("check_meals", {}));
    } else if (ticket) {
      tickets.push(ticket);
      calls.push(serve(plate, ticket, deps));
    } else if (
      service.tickets.some(({ mealId, interpretedDish }) => !mealId && interpretedDish === plate.dish)
    ) {
      lookUp.push(outgoing("check_meals", {}));
    }
  }
  const sent = await withoutHoldingUp(deps, calls);
  return { sent: [...lookUp, ...sent], tickets: showTickets(deps.memory, tickets) };
}

/**
 * A meal that a gap or a fault has delayed may have expired, and the server would give its plate to the same
 * customer's next meal. So the plate waits for one more read of `/meals`. So does one after a refusal, which may
 * have ended the meal all the same.
 */
function holdForFreshLook({ service, liveState, now }: GameMemory, ticket: Ticket): boolean {
  const heardAll = service.tickets.length <= service.ordersHeard;
  const isPrompt = heardAll && now() - ticket.timestamp < scaleToServerSpeed(liveState, DELAYED_MS, 0);
  if (isPrompt && ticket.refusals === 0) return false;
  const wantsAnother = (other: Ticket): boolean =>
    other.clientId === ticket.clientId && isSeated(other) && other.interpretedDish !== ticket.interpretedDish;
  if (!service.tickets.some(wantsAnother)) return false;
  const since = service.heldSince.get(ticket) ?? now();
  if (service.mealsReadAt >= since) service.heldSince.delete(ticket);
  else service.heldSince.set(ticket, since);
  return service.heldSince.has(ticket);
}

async function serve(plate: Plate, ticket: Ticket, { client, memory }: Dependencies): Promise<Outgoing[]> {
  const { service, liveState, tables } = memory;
  const price = liveState.menu.find(({ name }) => name === plate.dish)?.price ?? null;
  tables.atomically(() => {
    service.updateTicket(ticket, { outcome: "serving", price });
    service.updatePlate(plate, { status: "serving", ticketId: ticket.ticketId });
  });
  service.inFlight.add(plate);
  const args = { dish_name: plate.dish, client_id: ticket.clientId ?? "" };
  const outcome = await client.call({ name: "serve_dish", args }, { ticketId: ticket.ticketId });
  service.inFlight.delete(plate);

  const look = [outgoing("check_meals", {}), outgoing("check_kitchen", {})];
  switch (outcome.status) {
    case "done":
      tables.atomically(() => markServed(service, ticket));
      // The customer's second order may have been waiting for this one.
      return service.tickets.some((other) => other !== ticket && other.clientId === ticket.clientId) &&
        hasPlateToServe(service)
        ? [outgoing("serve", {})]
        : [];
    case "throttled":
      recallPlate(service, plate, "ready");
      return [outgoing("serve", {}, backoff(liveState, outcome.retryAfterMs))];
    case "refused":
      // Words that also refuse to cook are not about this plate or its customer: the server is busy.
      if (outcome.reason === service.kitchenRefusal) {
        recallPlate(service, plate, "ready");
        return [outgoing("serve", {}, scaleToServerSpeed(liveState, BUSY_MS, 25))];
      }
      onRefusal(memory, service, plate, ticket, outcome.reason);
      return look;
    case "unknown":
      service.updatePlate(plate, {});
      return look;
  }
}

function onRefusal(
  { tables, catalog, now }: GameMemory,
  service: ServiceState,
  plate: Plate,
  ticket: Ticket,
  reason: string,
): void {
  if (WRONG_DISH.test(reason)) {
    markServed(service, ticket);
    service.updateTicket(ticket, { paid: false, refusals: ticket.refusals + 1, note: reason.slice(0, 200) });
    return;
  }
  // The next look at the kitchen will say whether the plate is there.
  recallPlate(service, plate, "cooking");
  service.updatePlate(plate, { readyAt: now() });
  if (ticket.outcome !== "waiting") return;
  const refusals = ticket.refusals + 1;
  const isIntolerance = INTOLERANCE.test(reason);
  const outcome = isIntolerance || refusals >= MAX_REFUSALS ? "refused" : "waiting";
  const cause = isIntolerance ? "unsafe" : outcome === "refused" ? "refused" : null;
  service.updateTicket(ticket, { refusals, outcome, cause, note: reason.slice(0, 200) });
  if (isIntolerance) {
    const ingredients = Object.keys(catalog.byName.get(plate.dish)?.ingredients ?? {});
    const named = ingredients.find((ingredient) => reason.replace(plate.dish, "").includes(ingredient));
    rememberFailure(tables, ticket, catalog.byName, named);
  }
}
