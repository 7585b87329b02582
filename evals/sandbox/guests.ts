import { UserError } from "../../game/errors.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { seatOrder } from "../arena/rules/crowd.ts";
import { deliverMessage } from "../arena/rules/market.ts";
import type { Game } from "../arena/rules/state.ts";
import { rivalsOf } from "../arena/rules/table.ts";
import type { Letter, Order } from "./command.ts";

export function seatCustomer(
  game: Game,
  memory: GameMemory,
  { order, dish, name, intolerance }: Order,
): number {
  const { liveState, reader, ourId } = memory;
  const menu = liveState.menu.map((item) => item.name);
  const wanted = dish ?? reader.read(order, new Set(menu)).dish ?? menu[0];
  const recipe = game.catalog.byName.get(wanted ?? "");
  if (!recipe) {
    throw new UserError(
      wanted === undefined
        ? "The menu is empty, so the order needs a dish. Name one in `dish`."
        : `There is no recipe called ${JSON.stringify(wanted)}. Copy a name from \`menu\` in the state.`,
    );
  }
  const customer = { ...(name && { name }), ...(intolerance && { intolerance }) };
  seatOrder(game, ourId, { dish: recipe.name, text: order || recipe.name, customer });
  return Math.ceil(recipe.preparationTimeMs);
}

export function writeLetter(game: Game, seat: number, { message, from }: Letter): void {
  const rivals = rivalsOf(game).map(({ id }) => id);
  const sender = rivals.find((id) => id === (from ?? id));
  if (sender === undefined)
    throw new UserError(`There is no rival ${from}. Give one of ${rivals.join(", ")}.`);
  deliverMessage(game, sender, seat, message);
}
