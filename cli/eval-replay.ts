import { describeReplay } from "../evals/replay/describe.ts";
import { readRecording } from "../evals/replay/recording.ts";
import { replayRecording } from "../evals/replay/replay.ts";
import { describeSavedReplay } from "../evals/replay/saved/describe.ts";
import { isSavedGame, readSavedGame } from "../evals/replay/saved/read.ts";
import { type Assumptions, replaySavedGame } from "../evals/replay/saved/replay.ts";
import { UserError } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { loadExtensions } from "./load-extensions.ts";
import { loadRecordedStrategy, loadStrategy } from "./load-strategy.ts";
import { loadSwappedStrategy } from "./set/swapped.ts";
import { loadSettings } from "./settings.ts";

interface Options extends Assumptions {
  readonly strategy?: string;
  readonly recipes?: string;
  readonly json?: boolean;
}

export async function evalReplay(path: string, options: Options): Promise<void> {
  const warnings: string[] = [];
  function warn(message: string): void {
    warnings.push(message);
    console.error(`warning: ${printable(message)}`);
  }
  function print<Report>(report: Report, describe: (report: Report) => string): void {
    console.log(options.json ? JSON.stringify({ ...report, warnings }, null, 2) : describe(report));
  }

  if (isSavedGame(path)) {
    const strategy = await loadStrategy(options.strategy ?? loadSettings().STRATEGY);
    return print(
      await replaySavedGame(readSavedGame(path, warn, options.recipes), strategy, options),
      describeSavedReplay,
    );
  }
  const recording = readRecording(path, warn);
  if (options.seat !== undefined || options.balance !== undefined)
    throw new UserError("Our own recording has its seat and its balance. Leave out --seat and --balance.");
  const chosen = options.strategy === undefined ? undefined : await loadStrategy(options.strategy);
  print(
    await replayRecording(
      recording,
      async (name) => chosen ?? recordedStrategy(name),
      await loadExtensions(),
      loadSwappedStrategy,
    ),
    describeReplay,
  );
}

function recordedStrategy(name: string): Promise<Strategy> {
  return loadRecordedStrategy(name, loadSettings().STRATEGY, "Give its module with --strategy");
}
