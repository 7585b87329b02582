import type { Board } from "../../memory/board.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import { paced } from "../../memory/pace.ts";
import { dishesWanted, hasPlateToServe, isSeated, type Pass } from "../../memory/pass.ts";
import type { BrigadeUpdate } from "../../memory/state.ts";
import { isCookable, isUnfinishedMeal, matchMeals } from "../../memory/tickets.ts";
import { idleRound } from "../deadline.ts";
import type { House } from "../house.ts";

/** Half the quickest dish's cooking, so the id is there before the plate, and one read serves several orders. */
const LOOKUP_MS = 1500;
/** `/meals` lags by up to a second. A ticket that it has not listed in this long is left to the idle round. */
const MAX_LAG_MS = 10_000;

export function lookUpSoon(board: Board): Outgoing {
  return send("check_meals", {}, paced(board, LOOKUP_MS, 20));
}

/** Gives tickets their customers' ids, and finds customers whose event was lost. It repeats all through service. */
export async function checkMeals({ client, memory, log }: House): Promise<BrigadeUpdate> {
  const { board, pass, phaseSignal: signal } = memory;
  const urgency = pass.tickets.some((ticket) => ticket.mealId === null) ? "customer" : "turn";
  const readAt = moment();
  const meals = await client.read
    .meals(board.turn ?? 0, client.restaurantId, {
      urgency,
      signal,
      retries: 0,
      only: isUnfinishedMeal(pass),
    })
    .catch((error) => log.debug({ err: error }, "cannot read the meals"));
  if (signal.aborted) return {};
  if (!meals) return { sent: [send("check_meals", {}, paced(board, 250, 20))] };

  pass.mealsReadAt = readAt;
  const changed = matchMeals(memory, pass, meals);
  const sent = pass.tickets
    .filter(({ outcome }) => outcome === "reading")
    .map(({ ticketId }) => send("puzzle", { ticketId }));
  if (dishesWanted(pass).some((dish) => changed.length > 0 || isCookable(memory, dish)))
    sent.push(send("cook", {}));
  if (hasPlateToServe(pass)) sent.push(send("serve", {}));
  sent.push(nextLook(board, pass, client.read.spacingMs));
  return { sent, tickets: changed.map((ticket) => ({ ...ticket })) };
}

function nextLook(board: Board, pass: Pass, readSpacingMs: number): Outgoing {
  const unmatched = pass.tickets.filter(
    (ticket) => ticket.mealId === null && isSeated(ticket) && Date.now() - ticket.timestamp < MAX_LAG_MS,
  );
  if (unmatched.length === 0) return send("check_meals", {}, idleRound(board, readSpacingMs));
  const isPlateWaiting = pass.plates.some(
    ({ status, dish }) =>
      status === "ready" && unmatched.some(({ interpretedDish }) => interpretedDish === dish),
  );
  return isPlateWaiting ? send("check_meals", {}, 20) : lookUpSoon(board);
}
