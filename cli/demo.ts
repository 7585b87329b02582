import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadRecipes } from "../evals/arena/recipes/load.ts";
import { standings } from "../evals/arena/rules/results.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { drawWorld, type Family } from "../evals/arena/world.ts";
import { messageOf, UserError } from "../game/errors.ts";
import { counted } from "../game/figures.ts";
import { createPlayer } from "../graph/player.ts";
import { overSocket } from "../tools/game/socket.ts";
import { standingsTable } from "./arena.ts";
import { assemble, recordingIn } from "./assemble.ts";
import { followTurns } from "./demo-report.ts";
import { forkDashboard } from "./fork-dashboard.ts";
import { loadExtensions } from "./load-extensions.ts";
import { createLogger } from "./logger.ts";
import { reactingRivals } from "./rivals.ts";
import { loadSettings } from "./settings.ts";
import { untilInterrupted } from "./signals.ts";
import { print } from "./terminal.ts";

export interface DemoFlags {
  readonly turns: number;
  readonly speed: number;
  readonly seed: string;
  readonly strategy?: string;
  readonly recipes?: string;
  readonly world?: Family;
  readonly rival?: readonly string[];
  readonly model?: boolean;
  readonly dashboard?: boolean;
  readonly port: number;
  readonly record?: string;
  readonly json?: boolean;
}

export async function demo(flags: DemoFlags): Promise<void> {
  const { turns, speed, seed } = flags;
  const recipes = flags.recipes === undefined ? undefined : loadRecipes(flags.recipes);
  if (flags.record !== undefined) makeRecordingFolder(flags.record);
  // From here on, Ctrl-C must leave by the exit that removes the folder.
  const interrupted = untilInterrupted();
  const dataDir = mkdtempSync(join(tmpdir(), "opuscoli-demo-"));
  process.once("exit", () => rmSync(dataDir, { recursive: true, force: true }));
  const dashboard = flags.dashboard ? await forkDashboard(dataDir, flags.port) : undefined;

  const arena = await serveArena({
    turns,
    speed,
    seed,
    recipes,
    world: flags.world && drawWorld(flags.world, seed),
    ...(await reactingRivals(flags.rival)),
    extensions: await loadExtensions(),
  });
  const { id: restaurantId = 0, key: apiKey = "" } = arena.seats[0] ?? {};
  const settings = loadSettings({
    GAME_URL: undefined,
    GAME_API_KEY: undefined,
    RESTAURANT_ID: undefined,
    // A practice game must not alarm the team's real channel.
    ALERT_WEBHOOK_URL: undefined,
    GAME_READS_PER_SECOND: String(arena.readsPerSecond),
    OPUSCOLI_DATA_DIR: dataDir,
    ...(flags.strategy && { STRATEGY: flags.strategy }),
    ...(!flags.model && { LLM_API_KEY: undefined, LLM_BASE_URL: undefined }),
  });
  const level = settings.LOG_LEVEL === "info" ? "error" : settings.LOG_LEVEL;
  const log = await createLogger({ level, secrets: [settings.LLM_API_KEY] });
  const options = await assemble(settings, { url: arena.url, apiKey, restaurantId, fetch: overSocket }, log);
  const recording =
    flags.record === undefined ? undefined : recordingIn(flags.record, settings, options.server);
  const player = await createPlayer({ ...options, recording });

  const report = flags.json ? () => {} : print;
  report(
    `Playing ${counted(turns, "simulated turn")} with the ${options.strategy.name} strategy, at ${speed} times real speed.`,
  );
  const tell = (line: string): void => print(line, flags.json ? process.stderr : process.stdout);
  if (dashboard) tell(dashboard.greeting);
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, interrupted]);
  const playing = player.play(signal);
  const summaries = await followTurns(player.deps, arena, report, signal);

  const table = standings(arena.game).map((row) => (row.isSeat ? { ...row, name: "▶ Opuscoli" } : row));
  console.log(
    flags.json
      ? JSON.stringify({ turns: summaries, standings: standings(arena.game) })
      : standingsTable(table),
  );

  if (dashboard && !signal.aborted) {
    dashboard.gameIsOver();
    tell("The game is over. The dashboard stays up until you press Ctrl-C.");
    await once(signal, "abort");
  }
  over.abort();
  await Promise.all([playing, dashboard?.stop()]);
  await arena.close();
  options.close();
}

/** In play a failing recording only warns, but here it is what the user came for. */
function makeRecordingFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UserError(
      `Cannot record in ${folder}: ${messageOf(error)}. Give --record a folder that you can write to.`,
    );
  }
}
