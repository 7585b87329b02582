import { PHASES } from "../../../game/phases.ts";
import type { Meal } from "../../../game/wire.ts";
import type { Message } from "../../../nodes/messages.ts";
import { offlineDependencies, tablesFrom } from "../dependencies.ts";
import type { RecordedTurn } from "../turn.ts";
import { type Assumptions, type Opening, openingOf, rememberPast, seatOf } from "./past.ts";
import type { SavedGame, SavedTurn } from "./read.ts";
import { createStandIn } from "./stand-in.ts";

const READ_SPACING_MS = 230;

export interface OpenedTurn extends RecordedTurn {
  readonly opening: Opening;
  /** The seat's customers, in the order of their events. */
  readonly meals: readonly Meal[];
  /** The earlier turns that its memory holds. */
  readonly learnedFrom: readonly number[];
}

/** A saved turn as events and a stand-in for the server, with a memory that holds earlier turns and nothing else. */
export function openSavedTurn(game: SavedGame, saved: SavedTurn, given: Assumptions = {}): OpenedTurn {
  const id = given.seat ?? seatOf(game);
  const earlier = game.turns.filter(
    ({ game, turn, restaurants, bids, meals }) =>
      game === saved.game && turn < saved.turn && (restaurants ?? bids ?? meals),
  );
  const opening = openingOf(saved, earlier, id, given.balance);
  const meals = mealsOf(saved, id);
  const menu = saved.restaurants?.find((one) => one.id === id)?.menu ?? [];
  const seat = { restaurantId: id, seed: id, flags: {}, readSpacingMs: READ_SPACING_MS, hasModel: false };
  const events = PHASES.flatMap((phase): Message[] => [
    phase === "speaking"
      ? { type: "game_started", data: { turn_id: saved.turn } }
      : { type: "game_phase_changed", data: { phase } },
    ...(saved.letters ?? []).filter((letter) => letter.phase === phase).map(({ message }) => message),
    ...(phase === "serving" ? meals : []).map(
      ({ customer, request }): Message => ({
        type: "client_spawned",
        data: { clientName: customer.name, orderText: request },
      }),
    ),
  ]);

  return {
    opening,
    meals,
    learnedFrom: earlier.map(({ turn }) => turn),
    startedAt: 0,
    events,
    openTables: () =>
      tablesFrom(seat, saved.game, [], (memory) => {
        memory.setRecipes(game.recipes);
        rememberPast(memory, earlier);
      }),
    openDependencies(db, strategy, delivered, options) {
      const answer = createStandIn({ recipes: game.recipes, opening, menu, meals }, () => ({
        heard: events.slice(0, delivered()),
        calls: deps.memory.tables.tool_calls,
      }));
      const deps = offlineDependencies(
        db,
        { ...seat, hasModel: options?.onQuestion !== undefined },
        strategy,
        answer,
        options,
      );
      return deps;
    },
  };
}

/** The turn's meals, and then the orders that only the stream holds. */
function mealsOf({ meals: all = [], orders = [] }: SavedTurn, seat: number): Meal[] {
  // A team may also have saved its rivals' meals, which are not ours to serve.
  const isMixed = all.some(({ restaurantId }) => restaurantId !== all[0]?.restaurantId);
  const meals = all.filter(({ restaurantId }) => !isMixed || restaurantId === seat);
  const unlisted = orders.filter(
    ({ clientName, orderText }) =>
      !meals.some(({ customer, request }) => customer.name === clientName && request === orderText),
  );
  const heard = unlisted.map(({ clientName: name, orderText: request }, index) => {
    return { id: `heard-${index}`, customerId: name, customer: { name }, request, status: "unknown" };
  });
  return [...meals, ...heard];
}
