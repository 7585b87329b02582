import { canCook } from "../../game/stock.ts";
import type { Recipe } from "../../game/wire.ts";
import { platesWanted } from "../../memory/service.ts";
import { unfire } from "../../memory/tickets.ts";
import { afterRefusal, backoff, withoutHoldingUp } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";

/** After the first few refusals of a dish each try waits, in case the server recovers. After the last, we give up. */
const [QUICK_TRIES, MOST_TRIES] = [3, 12];

/** Fires one plate for each waiting customer who has none. Asking twice cooks nothing twice. */
export async function cook(dishes: readonly string[], deps: Dependencies): Promise<Outgoing[]> {
  const { service, liveState, catalog, ledger } = deps.memory;
  // Until the stock is counted, cooking would spoil the count.
  if (!ledger?.won) return [];
  const calls: Promise<Outgoing[]>[] = [];
  const short: Outgoing[] = [];
  for (const recipe of dishes.flatMap((dish) => catalog.byName.get(dish) ?? [])) {
    const dish = recipe.name;
    const refused = service.plates.filter((plate) => plate.dish === dish && plate.status === "refused");
    const isResting = deps.memory.now() - (refused.at(-1)?.firedAt ?? 0) < afterRefusal(liveState);
    if (refused.length >= (isResting ? QUICK_TRIES : MOST_TRIES)) continue;
    while (platesWanted(service, dish) > 0 && canCook(recipe, liveState.stock))
      calls.push(fire(recipe, deps));
    if (platesWanted(service, dish) > 0)
      short.push(outgoing("missing_ingredients", { dish }), outgoing("check_kitchen", {}));
  }
  return [...short, ...(await withoutHoldingUp(deps, calls))];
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
      return [];
    case "throttled":
      unfire(memory, plate);
      return [outgoing("cook", {}, backoff(liveState, outcome.retryAfterMs))];
    case "refused":
      service.updatePlate(plate, { status: "refused" });
      return [outgoing("check_kitchen", {})];
    case "unknown":
      service.updatePlate(plate, {});
      return [outgoing("check_kitchen", {})];
  }
}
