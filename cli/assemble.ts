import { join } from "node:path";
import type { Logger } from "pino";
import type { PlayerOptions } from "../graph/player.ts";
import { lockDataDir } from "../memory/data-folder.ts";
import { checkpointsPath, memoryPath, openCheckpoints, openDatabase } from "../memory/database.ts";
import type { Flags } from "../nodes/dependencies.ts";
import type { GameServer } from "../tools/game/http.ts";
import { connectModel } from "./connect-model.ts";
import { loadExtensions } from "./load-extensions.ts";
import { loadStrategy } from "./load-strategy.ts";
import { type Settings, secretsOf } from "./settings.ts";

export function flagsOf(settings: Settings): Flags {
  return {
    marketBuying: settings.ENABLE_MARKET_BUYING,
    emergencyBuy: settings.ENABLE_EMERGENCY_BUY,
    marketSelling: settings.ENABLE_MARKET_SELLING,
    proactiveOutreach: settings.ENABLE_PROACTIVE_OUTREACH,
  };
}

export function recordingIn(
  folder: string,
  settings: Settings,
  server: GameServer,
): PlayerOptions["recording"] {
  const maxBytes = settings.RECORDING_MAX_MB * 2 ** 20;
  return maxBytes > 0 ? { folder, maxBytes, secrets: [server.apiKey, ...secretsOf(settings)] } : undefined;
}

export function webhookOf(settings: Settings): PlayerOptions["webhook"] {
  const { ALERT_WEBHOOK_URL: url, OPUSCOLI_DATA_DIR: dataDir } = settings;
  return url ? { url, path: join(dataDir, "alerts.json"), secrets: secretsOf(settings) } : undefined;
}

/** Builds a player's real dependencies, and holds its data folder until `close`. */
export async function assemble(
  settings: Settings,
  server: GameServer,
  log: Logger,
): Promise<PlayerOptions & { close(): void }> {
  const dataDir = settings.OPUSCOLI_DATA_DIR;
  const strategy = await loadStrategy(settings.STRATEGY, settings.STRATEGY_TIMEOUT_MS);
  const extensions = await loadExtensions(settings.EXTENSIONS);
  const lock = lockDataDir(dataDir);
  const db = openDatabase(memoryPath(dataDir));
  const checkpoints = openCheckpoints(checkpointsPath(dataDir), (path) =>
    log.warn({ path }, "the checkpoints were damaged, and are set aside; play goes on from the tables"),
  );
  return {
    server,
    readsPerSecond: settings.GAME_READS_PER_SECOND,
    db,
    checkpoints,
    strategy,
    loadStrategy: (spec) => loadStrategy(spec, settings.STRATEGY_TIMEOUT_MS),
    extensions,
    seed: server.restaurantId,
    flags: flagsOf(settings),
    connectModel: (onCall) => connectModel(settings, onCall),
    recording: recordingIn(join(dataDir, "recordings"), settings, server),
    webhook: webhookOf(settings),
    log,
    close() {
      db.close();
      checkpoints.close();
      lock.release();
    },
  };
}
