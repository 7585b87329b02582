import { advanceChange, changedEvents, pauseOf } from "../changes/apply.ts";
import { mindDoors } from "../rivals/contender.ts";
import { considerEntry } from "../rivals/traders.ts";
import { restartGame } from "./create.ts";
import { welcomeCustomer } from "./crowd.ts";
import { loseCustomer } from "./kitchen.ts";
import { deliverMessage, listEntry } from "./market.ts";
import type { Delivery, Game, Happening } from "./state.ts";
import { schedule, teamOf, tell } from "./table.ts";
import { beginPhase } from "./turn.ts";

function happen(game: Game, what: Happening): unknown {
  switch (what.kind) {
    case "phase": {
      const pauseMs = pauseOf(game);
      return pauseMs > 0 ? schedule(game, pauseMs, what) : beginPhase(game, what.phase);
    }
    case "change":
      return advanceChange(game, what.index, what.to);
    case "restart":
      return restartGame(game);
    case "arrival":
      welcomeCustomer(game, what.dice);
      return mindDoors(game);
    case "shutting":
      return Object.assign(teamOf(game, what.restaurantId), { isOpen: false });
    case "plate":
      return tell(game, what.restaurantId, "preparation_complete", { dish: what.dish });
    case "impatience":
      return loseCustomer(
        game,
        game.state.orders.findLast(({ id }) => id === what.orderId),
      );
    case "message":
      return deliverMessage(game, what.from, what.to, what.text);
    case "broadcast":
      return tell(game, what.to, "message", { sender: teamOf(game, what.from).name, payload: what.text });
    case "listing":
      return listEntry(game, teamOf(game, what.from), what.terms);
    case "shopping":
      return considerEntry(game, what.entryId);
  }
}

/** The game time of the next thing due; undefined once the game is over. */
export function nextDueAt({ state }: Game): number | undefined {
  return state.queue[0]?.at;
}

/** Plays out the next thing due. */
export function playNext(game: Game): void {
  const due = game.state.queue.shift();
  if (!due) return;
  game.state.now = due.at;
  happen(game, due.what);
}

/** Plays out everything due by game time `time`, and returns the events not yet handed over. */
export function advanceTo(game: Game, time: number): Delivery[] {
  const { state } = game;
  while (state.queue[0] && state.queue[0].at <= time) playNext(game);
  state.now = Math.max(state.now, time);
  return changedEvents(game, game.state.outbox.splice(0));
}

/** Plays out this phase, and stops as the next one begins. */
export function advancePhase(game: Game): Delivery[] {
  const { queue, now } = game.state;
  return advanceTo(game, queue.find(({ what }) => what.kind === "phase")?.at ?? now);
}
