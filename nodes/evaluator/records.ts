import { TURNS_ON_RECORD } from "../../game/rules.ts";
import type { PastBid } from "../../game/wire.ts";
import { storeBids, storeMeals } from "../../memory/intel.ts";
import { loseTickets } from "../../memory/losses.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { isSeated, type ServiceState } from "../../memory/service.ts";
import { matchMeals } from "../../memory/tickets.ts";
import { isPermanent, RequestError } from "../../tools/game/request-error.ts";
import type { Dependencies } from "../dependencies.ts";

// What the server still shows of a finished turn. It forgets one after two more.

export type Readers = Pick<Dependencies, "client" | "memory">;

export function isOnRecord({ liveState }: GameMemory, turn: number): boolean {
  return (liveState.turn ?? turn) - turn < TURNS_ON_RECORD;
}

/** Gives every ticket its last word. False if the server does not show the meals, so that only our own tickets count. */
export async function closeTickets(
  turn: number,
  service: ServiceState,
  { client, memory }: Readers,
): Promise<boolean> {
  const untilPhaseEnds = { signal: memory.phaseSignal, retries: Infinity };
  const meals =
    isOnRecord(memory, turn) &&
    (await client.read.meals(turn, memory.ourId, untilPhaseEnds).catch((error) => {
      if (!isPermanent(error)) throw error;
    }));
  memory.tables.atomically(() => {
    if (meals) {
      matchMeals(memory, service, meals);
      storeMeals(memory, turn, memory.ourId, meals);
    }
    const seated = service.tickets.filter(isSeated);
    loseTickets(
      service,
      seated,
      seated.filter(({ mealId }) => mealId === null),
    );
  });
  return Boolean(meals);
}

/** Everyone's bids, or undefined if the server does not show them. */
export async function readBids(turn: number, { client, memory }: Readers): Promise<PastBid[] | undefined> {
  const stored = memory.tables.intel_all_bids.find({ turnId: turn });
  if (stored.length > 0) return stored;
  if (!isOnRecord(memory, turn)) return undefined;
  const { phaseSignal: signal } = memory;
  const bids = await client.read.bidHistory(turn, { signal }).catch((error) => {
    if (signal.aborted || !(error instanceof RequestError)) throw error;
    return undefined;
  });
  if (bids) storeBids(memory, turn, bids);
  return bids;
}
