import { setMaxListeners } from "node:events";
import { mkdirSync } from "node:fs";
import { memoize } from "es-toolkit";
import { createLogger } from "./logger.ts";
import { loadSettings } from "./settings.ts";
import { contextOf } from "./studio/context.ts";
import { createGames } from "./studio/games.ts";
import { createStudioGraph } from "./studio/graph.ts";
import { startTracing } from "./tracing.ts";

// Each order of a wave is a branch, and each branch listens to its run's signal.
setMaxListeners(0);

// The seat is read only when a live thread asks for it.
const settings = loadSettings({ GAME_URL: undefined, GAME_API_KEY: undefined, RESTAURANT_ID: undefined });
const secrets = [process.env.GAME_API_KEY?.trim(), settings.LLM_API_KEY];
const log = await createLogger({ level: settings.LOG_LEVEL, secrets });
// The dev server keeps its threads in this folder, so deleting it deletes their snapshots too.
mkdirSync(".langgraph_api", { recursive: true, mode: 0o700 });
const games = await createGames(settings, log, ".langgraph_api/sandbox.sqlite");
const { callbacks } = await startTracing(settings, log);

const compile = memoize(
  (breakBefore: readonly string[]) => createStudioGraph(games, breakBefore).withConfig({ callbacks }),
  { getCacheKey: String },
);
// A wrong name in the setting should stop the start, not the first run.
compile(settings.STUDIO_BREAKPOINTS);

interface Runtime {
  readonly executionRuntime?: { readonly context?: Record<string, unknown> } | null;
}

/** What langgraph.json names. The server calls it for every request, and a run's context picks the breakpoints. */
export function graph(_config: unknown, runtime?: Runtime): ReturnType<typeof createStudioGraph> {
  return compile(contextOf(runtime?.executionRuntime ?? {}).breakBefore ?? settings.STUDIO_BREAKPOINTS);
}
