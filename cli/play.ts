import { createPlayer } from "../graph/player.ts";
import { assemble } from "./assemble.ts";
import { createLogger } from "./logger.ts";
import { gameSeat, loadSettings } from "./settings.ts";
import { untilInterrupted } from "./signals.ts";

export async function play(): Promise<void> {
  const settings = loadSettings();
  const server = { ...gameSeat(settings), fetch };
  const log = await createLogger({
    level: settings.LOG_LEVEL,
    secrets: [server.apiKey, settings.LLM_API_KEY],
  });
  const options = await assemble(settings, server, log);
  const player = await createPlayer(options);
  await player.play(untilInterrupted());
  options.close();
  log.info("stopped");
  // A call that the server never answers must not keep us here.
  process.exit(0);
}
