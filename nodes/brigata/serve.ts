import { rememberFailure } from "../../memory/intolerances.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import { paced } from "../../memory/pace.ts";
import {
  hasPlateToServe,
  isSeated,
  markServed,
  nextToServe,
  type Pass,
  recallPlate,
} from "../../memory/pass.ts";
import type { Plate, Ticket } from "../../memory/tables/operating.ts";
import { backoff, withoutHoldingUp } from "../deadline.ts";
import type { House } from "../house.ts";

/** A refusal may only mean that the plate was not ready, so one is not the end of a ticket. */
const MAX_REFUSALS = 3;
/** The slowest dish cooks in 15 s. */
const DELAYED_MS = 20_000;
const INTOLERANCE = /intol+eran|allerg/i;

export async function serveReadyPlates(house: House): Promise<{ sent: Outgoing[]; tickets: Ticket[] }> {
  const { pass } = house.memory;
  const calls: Promise<Outgoing[]>[] = [];
  const tickets: Ticket[] = [];
  const lookUp: Outgoing[] = [];
  for (const plate of pass.plates.filter(({ status }) => status === "ready")) {
    const ticket = nextToServe(pass, plate.dish);
    if (ticket && holdForFreshLook(house.memory, ticket)) {
      lookUp.push(send("check_meals", {}));
    } else if (ticket) {
      tickets.push(ticket);
      calls.push(serve(plate, ticket, house));
    } else if (
      pass.tickets.some(({ mealId, interpretedDish }) => !mealId && interpretedDish === plate.dish)
    ) {
      lookUp.push(send("check_meals", {}));
    }
  }
  const sent = await withoutHoldingUp(house, calls);
  return { sent: [...lookUp, ...sent], tickets: tickets.map((ticket) => ({ ...ticket })) };
}

/**
 * A meal that a gap or a fault has delayed may have expired, and the server would give its plate to the same
 * customer's next meal. So the plate waits for one more read of `/meals`.
 */
function holdForFreshLook({ pass, board }: GameMemory, ticket: Ticket): boolean {
  const heardAll = pass.tickets.length <= pass.ordersHeard;
  if (heardAll && moment() - ticket.timestamp < paced(board, DELAYED_MS, 0)) return false;
  const wantsAnother = (other: Ticket): boolean =>
    other.clientId === ticket.clientId && isSeated(other) && other.interpretedDish !== ticket.interpretedDish;
  if (!pass.tickets.some(wantsAnother)) return false;
  const since = pass.heldSince.get(ticket) ?? moment();
  if (pass.mealsReadAt >= since) pass.heldSince.delete(ticket);
  else pass.heldSince.set(ticket, since);
  return pass.heldSince.has(ticket);
}

async function serve(plate: Plate, ticket: Ticket, { client, memory }: House): Promise<Outgoing[]> {
  const { pass, board, tables } = memory;
  const price = board.menu.find(({ name }) => name === plate.dish)?.price ?? null;
  tables.atomically(() => {
    pass.updateTicket(ticket, { outcome: "serving", price });
    pass.updatePlate(plate, { status: "serving", ticketId: ticket.ticketId });
  });
  pass.inFlight.add(plate);
  const args = { dish_name: plate.dish, client_id: ticket.clientId ?? "" };
  const outcome = await client.call({ name: "serve_dish", args });
  pass.inFlight.delete(plate);

  const look = [send("check_meals", {}), send("check_kitchen", {})];
  switch (outcome.status) {
    case "done":
      tables.atomically(() => markServed(pass, ticket));
      // The customer's second order may have been waiting for this one.
      return pass.tickets.some((other) => other !== ticket && other.clientId === ticket.clientId) &&
        hasPlateToServe(pass)
        ? [send("serve", {})]
        : [];
    case "throttled":
      recallPlate(pass, plate, "ready");
      return [send("serve", {}, backoff(board, outcome.retryAfterMs))];
    case "refused":
      onRefusal(memory, pass, plate, ticket, outcome.reason);
      return look;
    case "unknown":
      pass.updatePlate(plate, {});
      return look;
  }
}

function onRefusal(
  { tables, catalog }: GameMemory,
  pass: Pass,
  plate: Plate,
  ticket: Ticket,
  reason: string,
): void {
  // The kitchen round will say whether the plate is there.
  recallPlate(pass, plate, "cooking");
  pass.updatePlate(plate, { readyAt: moment() });
  if (ticket.outcome !== "waiting") return;
  const refusals = ticket.refusals + 1;
  const isIntolerance = INTOLERANCE.test(reason);
  const outcome = isIntolerance || refusals >= MAX_REFUSALS ? "refused" : "waiting";
  pass.updateTicket(ticket, { refusals, outcome, note: reason.slice(0, 200) });
  if (isIntolerance) {
    const ingredients = Object.keys(catalog.byName.get(plate.dish)?.ingredients ?? {});
    const named = ingredients.find((ingredient) => reason.replace(plate.dish, "").includes(ingredient));
    rememberFailure(tables, ticket, catalog.byName, named);
  }
}
