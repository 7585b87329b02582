import type { LiveState } from "../../memory/live-state.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { dishesWanted, hasPlateToServe, isSeated } from "../../memory/service.ts";
import { isCookable, isUnfinishedMeal, matchMeals } from "../../memory/tickets.ts";
import { showTickets } from "../channels.ts";
import { idleLookMs } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import type { Update } from "../state.ts";

/** Half the quickest dish's cooking, so the id is there before the plate, and one read serves several orders. */
const LOOKUP_MS = 1500;
/** `/meals` lags by up to a second. A ticket that it has not listed in this long is left to the idle look. */
const MAX_LAG_MS = 10_000;

export function lookUpSoon(liveState: LiveState): Outgoing {
  return outgoing("check_meals", {}, scaleToServerSpeed(liveState, LOOKUP_MS, 20));
}

/** Gives tickets their customers' ids, and finds customers whose event was lost. It repeats all through service. */
export async function checkMeals({ client, memory, log }: Dependencies): Promise<Update> {
  const { liveState, service, phaseSignal: signal } = memory;
  const urgency = service.tickets.some((ticket) => ticket.mealId === null) ? "customer" : "turn";
  const readAt = memory.now();
  const meals = await client.read
    .meals(liveState.turn ?? 0, client.restaurantId, {
      urgency,
      signal,
      retries: 0,
      only: isUnfinishedMeal(service),
    })
    .catch((error) => log.debug({ err: error }, "cannot read the meals"));
  if (signal.aborted) return {};
  if (!meals) return { sent: [outgoing("check_meals", {}, scaleToServerSpeed(liveState, 250, 20))] };

  service.mealsReadAt = readAt;
  const changed = matchMeals(memory, service, meals);
  const sent = service.tickets
    .filter(({ outcome }) => outcome === "reading")
    .map(({ ticketId }) => outgoing("unread_order", { ticketId }));
  if (dishesWanted(service).some((dish) => changed.length > 0 || isCookable(memory, dish)))
    sent.push(outgoing("cook", {}));
  if (hasPlateToServe(service)) sent.push(outgoing("serve", {}));
  sent.push(nextLook(memory, client.read.spacingMs));
  return { sent, tickets: showTickets(memory, changed) };
}

function nextLook({ liveState, service, now }: GameMemory, readSpacingMs: number): Outgoing {
  const unmatched = service.tickets.filter(
    (ticket) => ticket.mealId === null && isSeated(ticket) && now() - ticket.timestamp < MAX_LAG_MS,
  );
  if (unmatched.length === 0) return outgoing("check_meals", {}, idleLookMs(liveState, readSpacingMs));
  const isPlateWaiting = service.plates.some(
    ({ status, dish }) =>
      status === "ready" && unmatched.some(({ interpretedDish }) => interpretedDish === dish),
  );
  return isPlateWaiting ? outgoing("check_meals", {}, 20) : lookUpSoon(liveState);
}
