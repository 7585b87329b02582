import { addStock, canCook } from "../../game/stock.ts";
import type { Recipe } from "../../game/wire.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { platesWanted } from "../../memory/pass.ts";
import { unfire } from "../../memory/tickets.ts";
import { backoff, withoutHoldingUp } from "../deadline.ts";
import type { House } from "../house.ts";

/** After this many refusals in a turn, the server will not cook the dish whatever our count says. */
const MAX_REFUSALS = 3;

/** Fires one plate for each waiting customer who has none. Asking twice cooks nothing twice. */
export async function cook(dishes: readonly string[], house: House): Promise<Outgoing[]> {
  const { pass, board, catalog, books } = house.memory;
  // Until the stock is counted, cooking would spoil the count.
  if (!books?.won) return [];
  const calls: Promise<Outgoing[]>[] = [];
  const short: Outgoing[] = [];
  for (const recipe of dishes.flatMap((dish) => catalog.byName.get(dish) ?? [])) {
    const dish = recipe.name;
    if (
      pass.plates.filter((plate) => plate.dish === dish && plate.status === "refused").length >= MAX_REFUSALS
    ) {
      continue;
    }
    while (platesWanted(pass, dish) > 0 && canCook(recipe, board.stock)) calls.push(fire(recipe, house));
    if (platesWanted(pass, dish) > 0)
      short.push(send("missing_ingredients", { dish }), send("check_kitchen", {}));
  }
  return [...short, ...(await withoutHoldingUp(house, calls))];
}

async function fire(recipe: Recipe, { client, memory }: House): Promise<Outgoing[]> {
  const { pass, board, tables } = memory;
  const plate = tables.atomically(() => {
    board.set({ stock: addStock(board.stock, recipe.ingredients, -1) });
    return pass.addPlate(recipe.name, "firing");
  });
  pass.inFlight.add(plate);
  const outcome = await client.call({ name: "prepare_dish", args: { dish_name: recipe.name } });
  pass.inFlight.delete(plate);
  // The plate's own event may have overtaken the reply, or the turn may be over.
  if (plate.status !== "firing" || memory.pass !== pass) return [];

  switch (outcome.status) {
    case "done":
      pass.updatePlate(plate, { status: "cooking" });
      return [];
    case "throttled":
      unfire(memory, plate);
      return [send("cook", {}, backoff(board, outcome.retryAfterMs))];
    case "refused":
      pass.updatePlate(plate, { status: "refused" });
      return [send("check_kitchen", {})];
    case "unknown":
      pass.updatePlate(plate, {});
      return [send("check_kitchen", {})];
  }
}
