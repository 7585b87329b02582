import { memoize } from "es-toolkit";
import type { MenuItem } from "../../game/tools.ts";
import type { StoredGame } from "../../tools/memory/archive.ts";
import { fieldOf, type Play } from "./field.ts";
import type { Race } from "./race.ts";
import { edgeOf } from "./reasons.ts";

export interface Rivals {
  readonly duel: {
    readonly turn: number;
    readonly us: Play;
    readonly rival: Play;
    readonly edge: string | null;
  } | null;
  /** The plays carry the profit and orders of `resultsTurn`, the last turn that has standings. */
  readonly field: {
    readonly turn: number;
    readonly resultsTurn: number | null;
    readonly plays: readonly Play[];
  } | null;
  readonly rivalMenu: { readonly id: number; readonly dishes: readonly RivalDish[] } | null;
}

interface RivalDish extends MenuItem {
  readonly ourPrice: number | null;
}

/** With none `picked`, the menu is that of the rival to beat. */
export function rivalsOf(game: StoredGame, turnId: number, race: Race | null, picked?: number): Rivals {
  const ourId = game.restaurantId;
  const fieldAt = memoize((upTo: number) => fieldOf(game, upTo));
  const field = fieldAt(turnId);
  const rivalId = picked ?? race?.rival.restaurantId ?? field?.plays.find(({ id }) => id !== ourId)?.id;
  const ourPrices = new Map(field?.menus.get(ourId)?.map(({ name, price }) => [name, price]));
  const dishes = (field?.menus.get(rivalId ?? -1) ?? []).map((dish) => {
    return { ...dish, ourPrice: ourPrices.get(dish.name) ?? null };
  });

  const finished = race && fieldAt(race.us.turnId);
  const finishedPlay = (id?: number): Play | undefined => finished?.plays.find((play) => play.id === id);
  const [us, rival] = [ourId, race?.rival.restaurantId].map(finishedPlay);
  const withResult = (play: Play): Play => {
    const { profit = null, orders = null } = finishedPlay(play.id) ?? {};
    return { ...play, profit, orders };
  };
  return {
    duel: finished && us && rival ? { turn: finished.turn, us, rival, edge: edgeOf(us, rival) } : null,
    field: field && {
      turn: field.turn,
      resultsTurn: finished?.turn ?? null,
      plays: field.plays.map(withResult),
    },
    rivalMenu: rivalId === undefined ? null : { id: rivalId, dishes },
  };
}
