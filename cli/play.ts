import { delay } from "es-toolkit";
import type { Logger } from "pino";
import { UserError } from "../game/errors.ts";
import { createPlayer } from "../graph/player.ts";
import { memoryPath } from "../memory/database.ts";
import { standingOrdersIn } from "../memory/standing-orders.ts";
import type { Tables } from "../memory/tables/tables.ts";
import type { GameServer } from "../tools/game/http.ts";
import { assemble, webhookOf } from "./assemble.ts";
import { collectGarbageEarly } from "./collect-garbage.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { createLogger } from "./logger.ts";
import { gameServer, loadSettings, type Settings, secretsOf } from "./settings.ts";
import { untilInterrupted } from "./signals.ts";
import { startTracing } from "./tracing.ts";

const LAST_WRITES_MS = 5000;

interface PlayOptions {
  readonly via?: string;
  readonly approveBids?: boolean;
}

export async function play({ via, approveBids = false }: PlayOptions): Promise<void> {
  if (approveBids && !via) throw new UserError("--approve-bids asks you in Studio, so it needs --via.");
  const settings = loadSettings();
  const server = gameServer(settings);
  const log = await createLogger({
    level: settings.LOG_LEVEL,
    secrets: secretsOf(settings),
  });
  if (via)
    await (await import("../graph/via.ts")).playVia(
      {
        apiUrl: via,
        server,
        approveBids,
        log,
        memoryPath: memoryPath(settings.OPUSCOLI_DATA_DIR),
        webhook: webhookOf(settings),
        readOrders: () => standingOrdersIn(memoryPath(settings.OPUSCOLI_DATA_DIR)),
      },
      untilInterrupted(),
    );
  else await playHere(settings, server, log);
  log.info("stopped");
  // A call that the server never answers must not keep us here.
  process.exit(0);
}

async function playHere(settings: Settings, server: GameServer, log: Logger): Promise<void> {
  const { callbacks, flush } = await startTracing(settings, log);
  const options = await assemble(settings, server, log);
  const player = await createPlayer({ ...options, callbacks });
  collectGarbageEarly(() => player.deps.memory.liveState.phase);
  const stopHeartbeat = startHeartbeat(settings.OPUSCOLI_DATA_DIR, player.whyStuck, log);
  try {
    await player.play(untilInterrupted());
  } finally {
    stopHeartbeat();
    await storeBacklog(player.deps.memory.tables, log);
    options.close();
    await flush();
  }
}

/** Gives rows that wait for another writer, or for room on the disk, a last chance. */
async function storeBacklog({ unstoredRows }: Tables, log: Logger): Promise<void> {
  for (let waited = 0; unstoredRows() > 0 && waited < LAST_WRITES_MS; waited += 100) await delay(100);
  if (unstoredRows() > 0) log.error({ rows: unstoredRows() }, "these rows could not be stored, and are lost");
}
