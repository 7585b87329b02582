import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { memoize } from "es-toolkit";
import type { Logger } from "pino";
import { drawWorld } from "../../evals/arena/world.ts";
import { newArena } from "../../evals/sandbox/arena-venue.ts";
import { createSandbox } from "../../evals/sandbox/sandbox.ts";
import { openSnapshots } from "../../evals/sandbox/snapshots.ts";
import { UserError } from "../../game/errors.ts";
import { openDependencies } from "../../graph/dependencies.ts";
import type { LiveSeat } from "../../graph/via.ts";
import type { Stage } from "../../nodes/stage.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import { assemble, flagsOf } from "../assemble.ts";
import { connectModel } from "../connect-model.ts";
import { loadStrategy } from "../load-strategy.ts";
import { gameServer, loadSettings, type Settings } from "../settings.ts";
import type { Houses } from "./graph.ts";
import { liveStage } from "./live.ts";

/** Where the dev server keeps its threads, so that deleting the folder deletes both. */
const FOLDER = ".langgraph_api";

export function createHouses(settings: Settings, log: Logger): Houses {
  mkdirSync(FOLDER, { recursive: true });
  let opening: Promise<Stage> | undefined;
  // Read only when a live thread asks. A failure is not remembered.
  const liveSettings = memoize(() => {
    const live = loadSettings();
    return { live, own: gameServer(live) };
  });

  async function openLiveStage(live: Settings): Promise<Stage> {
    const options = await assemble(live, gameServer(live), log);
    const deps = await openDependencies(options).catch((error) => {
      options.close();
      throw error;
    });
    return liveStage(deps, options.recording, options.seed);
  }

  return {
    sandbox: createSandbox(openSnapshots(join(FOLDER, "snapshots.sqlite"))),
    visit: ({ seed = 1, world, recordedTurn, strategy, useModel }) => ({
      start: () => ({
        venue: recordedTurn
          ? { ...recordedTurn, delivered: 0, now: 0 }
          : newArena({ seed, world: world && drawWorld(world, seed) }),
      }),
      hire: async (recorded = "") => ({
        strategy: await loadStrategy(strategy ?? (recorded in STRATEGIES ? recorded : settings.STRATEGY)),
        flags: flagsOf(settings),
        connectModel: useModel ? (onCall) => connectModel(settings, onCall) : undefined,
        log,
      }),
    }),
    live(seat) {
      const { live, own } = liveSettings();
      checkSameSeat(seat, own);
      opening ??= openLiveStage(live).catch((error) => {
        opening = undefined;
        throw error;
      });
      return opening;
    },
  };
}

function checkSameSeat(bridge: LiveSeat, server: Omit<LiveSeat, "approveBids">): void {
  if (bridge.url === server.url && bridge.restaurantId === server.restaurantId) return;
  throw new UserError(
    `The bridge plays restaurant ${bridge.restaurantId} at ${bridge.url}, but the LangGraph server is set to restaurant ${server.restaurantId} at ${server.url}. Give both the same GAME_URL and RESTAURANT_ID.`,
  );
}
