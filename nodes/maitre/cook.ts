import { canCook } from "../../game/stock.ts";
import type { Recipe } from "../../game/wire.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { platesWanted } from "../../memory/service.ts";
import { unfire } from "../../memory/tickets.ts";
import { afterRefusal, backoff, withoutHoldingUp } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import { kitchenRoom, noteIfRefusedBefore, QUICK_TRIES, refusalsOf } from "./kitchen-room.ts";

/** After the first few refusals of a dish in a row each try waits, in case the server recovers. After the last, we give up. */
const MOST_TRIES = 12;
const ASK_AGAIN_MS = 500;

/** Fires one plate for each waiting customer who has none. Asking twice cooks nothing twice. */
export async function cook(dishes: readonly string[], deps: Dependencies): Promise<Outgoing[]> {
  const { memory } = deps;
  const { service, liveState, catalog, ledger } = memory;
  // Until the stock is counted, cooking would spoil the count.
  if (!ledger?.won) return [];
  const calls: Promise<Outgoing[]>[] = [];
  const later: Outgoing[] = [];
  for (const recipe of dishes.flatMap((dish) => catalog.byName.get(dish) ?? [])) {
    const dish = recipe.name;
    const refused = refusalsOf(memory, dish);
    if (refused.length >= MOST_TRIES) continue;
    const since = refused.length < QUICK_TRIES ? 0 : (refused.at(-1)?.firedAt ?? 0);
    const isResting =
      memory.now() - since < afterRefusal(liveState) &&
      !service.plates.some(({ readyAt }) => (readyAt ?? 0) > since);
    const isDue = (): boolean => platesWanted(service, dish) > 0 && canCook(recipe, liveState.stock);
    while (!isResting && isDue() && kitchenRoom(memory) > 0) calls.push(fire(recipe, deps));
    if (isDue()) later.push(outgoing("cook", {}, scaleToServerSpeed(liveState, ASK_AGAIN_MS, 25)));
    else if (platesWanted(service, dish) > 0)
      later.push(outgoing("missing_ingredients", { dish }), outgoing("check_kitchen", {}));
  }
  return [...later, ...(await withoutHoldingUp(deps, calls))];
}

async function fire(recipe: Recipe, { client, memory }: Dependencies): Promise<Outgoing[]> {
  const { service, liveState, tables } = memory;
  // Any plate of a dish fits any order for it, so this one counts as for the oldest order that has none.
  const { ticketId } =
    service.tickets
      .filter((ticket) => ticket.outcome === "waiting" && ticket.interpretedDish === recipe.name)
      .at(-platesWanted(service, recipe.name)) ?? {};
  const plate = tables.atomically(() => {
    memory.holdings.take(recipe.ingredients);
    return service.addPlate(recipe.name, "firing");
  });
  service.inFlight.add(plate);
  const outcome = await client.call({ name: "prepare_dish", args: { dish_name: recipe.name } }, { ticketId });
  service.inFlight.delete(plate);
  // The plate's own event may have overtaken the reply, or the turn may be over.
  if (plate.status !== "firing" || memory.service !== service) return [];

  switch (outcome.status) {
    case "done":
      service.updatePlate(plate, { status: "cooking" });
      noteIfRefusedBefore(memory, recipe.name);
      return [];
    case "throttled":
      unfire(memory, plate);
      return [outgoing("cook", {}, backoff(liveState, outcome.retryAfterMs))];
    case "refused":
      service.kitchenRefusal = outcome.reason;
      service.updatePlate(plate, { status: "refused" });
      return [outgoing("check_kitchen", {})];
    case "unknown":
      service.updatePlate(plate, {});
      return [outgoing("check_kitchen", {})];
  }
}
