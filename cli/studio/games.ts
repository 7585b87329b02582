import { memoize } from "es-toolkit";
import type { Logger } from "pino";
import { drawWorld } from "../../evals/arena/world.ts";
import { newArena } from "../../evals/sandbox/arena-backend.ts";
import { createSandbox } from "../../evals/sandbox/sandbox.ts";
import { openSnapshots } from "../../evals/sandbox/snapshots.ts";
import { UserError } from "../../game/errors.ts";
import { openDependencies } from "../../graph/dependencies.ts";
import { createRecorder } from "../../graph/recording/recorder.ts";
import type { LiveSeat } from "../../graph/via.ts";
import { assemble, flagsOf } from "../assemble.ts";
import { connectModel } from "../connect-model.ts";
import { loadExtensions } from "../load-extensions.ts";
import { loadRecordedStrategy, loadStrategy } from "../load-strategy.ts";
import { loadSwappedStrategy } from "../set/swapped.ts";
import { gameServer, loadSettings, type Settings } from "../settings.ts";
import type { Games } from "./graph.ts";
import { guardLiveGame, type LiveGame } from "./live.ts";

export async function createGames(settings: Settings, log: Logger, snapshotsPath: string): Promise<Games> {
  const extensions = await loadExtensions(settings.EXTENSIONS);
  let opening: Promise<LiveGame> | undefined;
  // Read only when a live thread asks. A failure is not remembered.
  const liveSettings = memoize(() => {
    const live = loadSettings();
    return { live, own: gameServer(live) };
  });

  async function openLiveGame(live: Settings): Promise<LiveGame> {
    const options = await assemble(live, gameServer(live), log);
    const deps = await openDependencies(options).catch((error) => {
      options.close();
      throw error;
    });
    const { recording, seed } = options;
    return guardLiveGame(deps, recording && createRecorder(deps, { ...recording, seed }));
  }

  return {
    extensions,
    sandbox: createSandbox(openSnapshots(snapshotsPath)),
    sourceFor: ({ seed = 1, world, recordedTurn, strategy, useModel }) => ({
      start: () => ({
        backend: recordedTurn
          ? { ...recordedTurn, delivered: 0, now: 0 }
          : newArena({ seed, world: world && drawWorld(world, seed) }),
      }),
      loadPlayer: async (recorded) => ({
        strategy: await (recorded && !strategy
          ? loadRecordedStrategy(
              recorded,
              settings.STRATEGY,
              "Set STRATEGY to its module, or choose another in the context",
            )
          : loadStrategy(strategy ?? settings.STRATEGY)),
        // The context's choice also stands for any strategy that a recorded order swapped in.
        loadStrategy: recorded ? (strategy ? () => loadStrategy(strategy) : loadSwappedStrategy) : undefined,
        flags: flagsOf(settings),
        extensions,
        connectModel: useModel ? (onCall) => connectModel(settings, onCall) : undefined,
        log,
      }),
    }),
    live(seat) {
      const { live, own } = liveSettings();
      checkSameSeat(seat, own);
      opening ??= openLiveGame(live).catch((error) => {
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
