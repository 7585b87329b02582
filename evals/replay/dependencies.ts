import type { Database } from "better-sqlite3";
import { type Logger, pino } from "pino";
import { createDependencies } from "../../graph/dependencies.ts";
import type { Request } from "../../graph/recording/format.ts";
import { type Chunk, restoreSnapshot } from "../../graph/recording/snapshot.ts";
import { simulatedClock } from "../../memory/clock.ts";
import { openDatabase } from "../../memory/database.ts";
import { addGame } from "../../memory/games.ts";
import { openMemory } from "../../memory/memory.ts";
import { DEFAULT_FLAGS, type Dependencies, type Flags } from "../../nodes/dependencies.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import type { Outcome } from "../../tools/game/calls.ts";
import type { Reads } from "../../tools/game/reads.ts";
import { createRecall } from "../../tools/memory/recall.ts";

const SERVER = "replay";
const SILENT = pino({ level: "silent" });

/** Gives a read's or a call's result, or throws as the server would. */
export type Answer = (request: Request) => unknown;

export interface Seat {
  readonly restaurantId: number;
  readonly seed: number;
  readonly flags: Partial<Flags>;
  readonly readSpacingMs: number;
  readonly hasModel: boolean;
}

/** Tables in memory that hold these chunks. */
export function tablesFrom({ restaurantId }: Seat, gameId = 1, chunks: readonly Chunk[] = []): Database {
  const db = openDatabase(":memory:");
  addGame(db, { gameId, server: SERVER, restaurantId, timestamp: Date.now() });
  restoreSnapshot(openMemory(db, { server: SERVER, restaurantId }, SILENT).game.tables, chunks);
  return db;
}

/** Dependencies with no server: `answer` stands in for it, and the model has nothing to say. */
export function offlineDependencies(
  db: Database,
  seat: Seat,
  strategy: Strategy,
  answer: Answer,
  { log = SILENT, now = () => Date.now() }: { log?: Logger; now?: () => number } = {},
): Dependencies {
  const { restaurantId } = seat;
  const clock = simulatedClock(now);
  const memory = openMemory(db, { server: SERVER, restaurantId }, log, clock);
  const get = async <Reply>(name: keyof Reads, ...args: number[]): Promise<Reply> =>
    answer({ name, args }) as Reply;
  const read: Reads = {
    spacingMs: seat.readSpacingMs,
    recipes: () => get("recipes"),
    restaurants: () => get("restaurants"),
    restaurant: () => get("restaurant"),
    menu: () => get("menu"),
    bidHistory: (turn) => get("bidHistory", turn),
    meals: (turn, id) => get("meals", turn, id),
    marketEntries: () => get("marketEntries"),
    tools: () => get("tools"),
  };
  const calls = { send: async (call: Request) => answer(call) as Outcome };
  const model = seat.hasModel ? { ask: async () => undefined } : undefined;
  const outside = { read, calls, model, recall: createRecall(() => memory.game), clock };
  const flags = { ...DEFAULT_FLAGS, ...seat.flags };
  return createDependencies(memory, outside, { strategy, seed: seat.seed, flags, log });
}
