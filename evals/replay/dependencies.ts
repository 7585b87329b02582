import type { Database } from "better-sqlite3";
import { type Logger, pino } from "pino";
import { UserError } from "../../game/errors.ts";
import { createDependencies } from "../../graph/dependencies.ts";
import type { Request } from "../../graph/recording/format.ts";
import { type Chunk, restoreSnapshot } from "../../graph/recording/snapshot.ts";
import { simulatedClock } from "../../memory/clock.ts";
import { openDatabase } from "../../memory/database.ts";
import { addGame } from "../../memory/games.ts";
import { type GameMemory, openMemory } from "../../memory/memory.ts";
import { DEFAULT_FLAGS, type Dependencies, type Flags } from "../../nodes/dependencies.ts";
import type { LoadStrategy } from "../../nodes/engine.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import type { Outcome } from "../../tools/game/calls.ts";
import type { Reads } from "../../tools/game/reads.ts";
import { createRecall } from "../../tools/memory/recall.ts";
import type { Question } from "../../tools/model/model.ts";
import { resolveStrategy } from "../../tools/strategy/import.ts";
import type { OnQuestion } from "./questions.ts";

const SERVER = "replay";
const SILENT = pino({ level: "silent" });

/** Gives a read's or a call's result, or throws as the server would. */
export type Answer = (request: Request) => unknown;

export interface OfflineOptions {
  readonly log?: Logger;
  readonly now?: () => number;
  readonly loadStrategy?: LoadStrategy | undefined;
  readonly onQuestion?: OnQuestion | undefined;
}

export interface Seat {
  readonly restaurantId: number;
  readonly seed: number;
  readonly flags: Partial<Flags>;
  readonly readSpacingMs: number;
  readonly hasModel: boolean;
}

/** A recording is data, so by itself it can name a built-in strategy but never a module to load. */
const loadBuiltIn: LoadStrategy = (spec) =>
  resolveStrategy(spec, (path) =>
    Promise.reject(new UserError(`A recording may not load the module ${path}.`)),
  );

/** Tables in memory that hold these chunks, and whatever `fill` adds. */
export function tablesFrom(
  { restaurantId }: Seat,
  gameId = 1,
  chunks: readonly Chunk[] = [],
  fill?: (memory: GameMemory) => void,
): Database {
  const db = openDatabase(":memory:");
  addGame(db, { gameId, server: SERVER, restaurantId, timestamp: Date.now() });
  const { game } = openMemory(db, { server: SERVER, restaurantId }, SILENT);
  restoreSnapshot(game.tables, chunks);
  fill?.(game);
  return db;
}

/** Dependencies with no server: `answer` stands in for it, and `onQuestion` for the model, which by default has nothing to say. */
export function offlineDependencies(
  db: Database,
  seat: Seat,
  strategy: Strategy,
  answer: Answer,
  { log = SILENT, now = () => Date.now(), loadStrategy = loadBuiltIn, onQuestion }: OfflineOptions = {},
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
  const model = seat.hasModel
    ? { ask: async <Value>(question: Question<Value>) => onQuestion?.(question) as Value | undefined }
    : undefined;
  const outside = { read, calls, model, recall: createRecall(() => memory.game), clock };
  const flags = { ...DEFAULT_FLAGS, ...seat.flags };
  return createDependencies(memory, outside, { strategy, loadStrategy, seed: seat.seed, flags, log });
}
