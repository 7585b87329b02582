import Sqlite from "better-sqlite3";
import { pick } from "es-toolkit";
import { parseEvent } from "../../game/events.ts";
import type { Recipe } from "../../game/wire.ts";
import { openDependencies } from "../../graph/dependencies.ts";
import { messageFromEvent, messageFromUnknownEvent } from "../../graph/from-event.ts";
import { simulatedClock } from "../../memory/clock.ts";
import { openDatabase } from "../../memory/database.ts";
import type { Message } from "../../nodes/messages.ts";
import { advanceTo } from "../arena/rules/clock.ts";
import { createGame, type GameOptions } from "../arena/rules/create.ts";
import type { Game, GameState } from "../arena/rules/state.ts";
import { teamOf, tell } from "../arena/rules/table.ts";
import { createArena } from "../arena/server/arena.ts";
import type { Backend, LoadPlayer } from "./backend.ts";
import { seatCustomer, writeLetter } from "./guests.ts";

/** Time moves in waves, so that a turn takes few steps. A customer waits for two, and would wait for four. */
const WAVE_MS = 30_000;
/** Time does not pass while the player reads, so there is nothing for a limit to protect. */
const READS_PER_SECOND = 10_000;
const TURNS = 1000;
const START = Date.UTC(2026, 2, 1);

export interface SavedArena {
  readonly recipes: readonly Recipe[];
  readonly state: GameState;
}

/** A game that has yet to start. */
export function newArena(options: GameOptions): SavedArena {
  const { catalog, state } = createGame({ turns: TURNS, ...options });
  return { recipes: catalog.recipes, state };
}

export async function openArena(
  saved: SavedArena,
  tables: Buffer | undefined,
  loadPlayer: LoadPlayer,
): Promise<Backend<SavedArena>> {
  const { recipes, state } = saved;
  const readsPerSecond = READS_PER_SECOND;
  const player = await loadPlayer();
  const arena = createArena({
    extensions: player.extensions,
    ...state.setup,
    recipes,
    readsPerSecond,
    start: "manual",
  });
  // A stopped arena still answers, and has no timers.
  arena.stop();
  const game = Object.assign(arena.game, { state });

  const db = tables ? new Sqlite(tables) : openDatabase(":memory:");
  const { id: seat = 0, key: apiKey = "" } = arena.seats[0] ?? {};
  const server = { url: "http://arena.invalid", apiKey, restaurantId: seat, fetch: arena.fetch };
  const clock = simulatedClock(() => START + Math.floor(state.now));
  const deps = await openDependencies({
    ...player,
    server,
    db,
    seed: seat,
    readsPerSecond,
    clock,
  });
  const wait = (ms: number): Message[] => advance(game, Math.min(ms, timeLeft(state)));

  return {
    deps,
    db,
    wait,
    followsOurPace: true,
    nextWave: () => (timeLeft(state) > 0 ? wait(WAVE_MS) : undefined),
    endPhase: () => advance(game, 1),
    progress: () => pick(state, ["turn", "phase", "isOver"]),
    seat: (order) => seatCustomer(game, deps.memory, order),
    write: (letter) => writeLetter(game, seat, letter),
    emit: ({ event, data }) => tell(game, seat, event, data),
    // No event is ever lost here, so no phase is overdue.
    wants: ({ type }) => type !== "phase_overdue",
    tally() {
      const { balance, reputation, audit } = teamOf(game, seat);
      return { balance, reputation, ...pick(audit, ["orders", "served", "lost", "revenue"]) };
    },
    save: () => saved,
  };
}

/** Until the last millisecond of this phase. */
function timeLeft({ queue, now }: GameState): number {
  const end = queue.find(({ what }) => what.kind === "phase")?.at ?? now;
  return Math.max(0, end - 1 - now);
}

function advance(game: Game, ms: number): Message[] {
  return advanceTo(game, game.state.now + ms).flatMap(({ event }) => {
    const known = parseEvent(event);
    return known ? (messageFromEvent(known) ?? []) : messageFromUnknownEvent(event);
  });
}
