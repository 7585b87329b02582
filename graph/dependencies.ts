import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { type Clock, systemClock } from "../memory/clock.ts";
import { expectedRestaurant } from "../memory/expected.ts";
import { type Memory, openMemory } from "../memory/memory.ts";
import { scaleToServerSpeed } from "../memory/server-speed.ts";
import type { Dependencies, Flags } from "../nodes/dependencies.ts";
import { createEngine, type LoadStrategy } from "../nodes/engine.ts";
import { keepsToLimits } from "../nodes/limits/check.ts";
import { announceNewForm } from "../nodes/limits/notices.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { createAdaptiveTimeout } from "../tools/game/adaptive-timeout.ts";
import { type Calls, connectCalls } from "../tools/game/calls.ts";
import { createGameClient } from "../tools/game/client.ts";
import { followSchemas } from "../tools/game/conform.ts";
import { handshake } from "../tools/game/handshake.ts";
import type { GameServer } from "../tools/game/http.ts";
import { createReads, type Reads } from "../tools/game/reads.ts";
import type { Recall } from "../tools/memory/recall.ts";
import type { Model, ModelCall } from "../tools/model/model.ts";
import { importStrategy, resolveStrategy } from "../tools/strategy/import.ts";
import { type Extension, toolsAddedBy } from "./extension.ts";

/** Real round trips take up to 130 ms. On a faster server a whole phase can be shorter than the first figure. */
const [TIMEOUT_MS, MIN_TIMEOUT_MS] = [3000, 600];

/** How the brigade plays, wherever it plays. */
export interface PlayStyle {
  readonly strategy: Strategy;
  /** For a standing order that swaps the strategy. By default, a module is imported into this thread. */
  readonly loadStrategy?: LoadStrategy;
  readonly seed: number;
  readonly flags: Flags;
  readonly extensions?: readonly Extension[];
  readonly log: Logger;
}

/** What lies outside the player: a server or a recording of one, a model, and the time. */
export interface Outside extends Pick<Dependencies, "clock" | "model" | "recall"> {
  readonly read: Reads;
  readonly calls: Pick<Calls, "send">;
}

export interface DependencyOptions extends PlayStyle {
  readonly server: GameServer;
  readonly readsPerSecond: number;
  /** From `openDatabase`. */
  readonly db: Database;
  readonly connectModel?: (onCall: (call: ModelCall) => void) => Promise<Model | undefined>;
  /** By default, the machine's. */
  readonly clock?: Clock;
}

/** Checks the seat with the server, and only then opens the game's memory. */
export async function openDependencies(options: DependencyOptions): Promise<Dependencies> {
  const { readsPerSecond, db, connectModel, clock = systemClock(), log } = options;
  const adaptiveTimeout = createAdaptiveTimeout(options.server.fetch);
  const server = { ...options.server, fetch: adaptiveTimeout.fetch };
  const { url, restaurantId } = server;
  // Whatever is odd in the first reply comes again in a later one, when there is a memory to note it in.
  let opened: Memory | undefined;
  const timeoutMs = (): number =>
    opened
      ? adaptiveTimeout.timeoutMs(scaleToServerSpeed(opened.game.liveState, TIMEOUT_MS, MIN_TIMEOUT_MS))
      : TIMEOUT_MS;
  const read = createReads(server, {
    readsPerSecond,
    timeoutMs,
    notify: (notice) => opened?.game.notify(notice),
    expected: () => opened && expectedRestaurant(opened.game),
  });
  await handshake(server, () => read.restaurant({ retries: 0 }), log);

  const memory = openMemory(db, { server: url, restaurantId }, log, clock);
  opened = memory;
  const syncRecipes = async (): Promise<void> => {
    if (memory.game.catalog.recipes.length === 0) memory.game.setRecipes(await read.recipes({ retries: 0 }));
  };
  const [connected, model] = await Promise.all([
    handshake(server, () => connectCalls(server, timeoutMs), log),
    connectModel?.(({ turn, ...call }) => {
      const { role, model, reason } = call;
      if (reason) log.warn({ turn, role, model, reason }, "the model gave no answer");
      memory.game.tables.model_calls.put({ turnId: turn, ...call, timestamp: Date.now() });
    }),
    handshake(server, syncRecipes, log),
  ]);
  const calls = followSchemas(connected, {
    facts: () => ({ restaurantId, turnId: memory.game.liveState.turn, turn: memory.game.liveState.turn }),
    onNewForm: (tool, listedAs) => announceNewForm(memory.game, tool, listedAs),
  });
  // Only a player with a model pays for the memory server, and it pays now rather than in service.
  const recall: Recall = model
    ? (await import("../tools/memory/recall.ts")).createRecall(() => memory.game)
    : () => Promise.reject(new Error("the memory server runs only beside a model"));
  return createDependencies(
    memory,
    { read: { ...read, tools: calls.listTools }, calls, model, recall, clock },
    options,
  );
}

export function createDependencies(memory: Memory, outside: Outside, style: PlayStyle): Dependencies {
  const { read, calls, model, recall, clock } = outside;
  const { strategy, seed, flags, log } = style;
  const { loadStrategy = (spec) => resolveStrategy(spec, importStrategy) } = style;
  return {
    client: createGameClient({
      restaurantId: memory.game.ourId,
      read,
      calls,
      phase: () => memory.game.liveState.phase,
      isWithinLimits: (call, isProbe) => keepsToLimits(call, isProbe, memory.game),
      onReply: (call) =>
        memory.game.tables.tool_calls.put({ turnId: memory.game.liveState.turn ?? 0, ...call }),
      log,
    }),
    get memory() {
      return memory.game;
    },
    addedTools: toolsAddedBy(style.extensions ?? []),
    engine: createEngine(strategy, seed, log, loadStrategy),
    model,
    recall,
    clock,
    flags,
    log,
    startNewGame() {
      memory.startNewGame();
      log.info({ game: memory.game.gameId }, "a new game begins; the last one's rows are kept");
    },
  };
}
