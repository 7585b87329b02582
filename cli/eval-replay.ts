import { describeReplay } from "../evals/replay/describe.ts";
import { describeRoles } from "../evals/replay/describe-roles.ts";
import { type OnQuestion, replayWithRoles } from "../evals/replay/questions.ts";
import { readRecording } from "../evals/replay/recording.ts";
import { replayRecording } from "../evals/replay/replay.ts";
import { describeSavedReplay } from "../evals/replay/saved/describe.ts";
import type { Assumptions } from "../evals/replay/saved/past.ts";
import { isSavedGame, readSavedGame } from "../evals/replay/saved/read.ts";
import { replaySavedGame } from "../evals/replay/saved/replay.ts";
import { UserError } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { changedPrompts, type PromptedRole } from "../nodes/prompts.ts";
import { connectMeteredModel, warnOfFailures } from "./eval/metered-model.ts";
import { loadUserCode } from "./eval/user-code.ts";
import { loadStrategy } from "./load-strategy.ts";
import { loadSettings } from "./settings.ts";
import { createProgressBar, print } from "./terminal.ts";

interface Options extends Assumptions {
  readonly strategy?: string;
  readonly recipes?: string;
  readonly model?: boolean;
  readonly json?: boolean;
}

export async function evalReplay(path: string, options: Options): Promise<void> {
  const model = options.model ? await connectMeteredModel() : undefined;
  const code = await loadUserCode("Give its module with --strategy");
  const warnings: string[] = [];
  function warn(message: string): void {
    warnings.push(message);
    print(`warning: ${printable(message)}`, process.stderr);
  }

  async function show<Report extends object>(
    replay: (onQuestion: OnQuestion) => Promise<Report>,
    describe: (report: Report, isPromptChanged: boolean) => string,
    changed: readonly PromptedRole[] = [],
  ): Promise<void> {
    const bar = createProgressBar("{bar} {value}/{total} questions");
    const report = await replayWithRoles(replay, changed, model, (done, total) => {
      if (done === 0) bar.start(total, 0);
      else if (done < total) bar.update(done);
      else bar.stop();
    });
    warnOfFailures(model, warn);
    if (options.json) return console.log(JSON.stringify({ ...report, warnings }, null, 2));
    const isUnjudged = !model && report.roles.some(({ isPromptChanged }) => isPromptChanged);
    print([describe(report, isUnjudged), ...describeRoles(report.roles)].join("\n\n"));
  }

  if (isSavedGame(path)) {
    const strategy = await loadStrategy(options.strategy ?? loadSettings().STRATEGY);
    const saved = readSavedGame(path, warn, options.recipes);
    return show(
      (onQuestion) => replaySavedGame(saved, strategy, options, { ...code, onQuestion: model && onQuestion }),
      describeSavedReplay,
    );
  }
  const recording = readRecording(path, warn);
  if (options.seat !== undefined || options.balance !== undefined)
    throw new UserError("Our own recording has its seat and its balance. Leave out --seat and --balance.");
  const chosen = options.strategy === undefined ? undefined : await loadStrategy(options.strategy);
  for (const stretch of model ? recording : []) stretch.header = { ...stretch.header, hasModel: true };
  await show(
    (onQuestion) =>
      replayRecording(recording, async (name) => chosen ?? code.strategyFor(name), { ...code, onQuestion }),
    describeReplay,
    recording.flatMap(({ header }) => changedPrompts(header.prompts ?? {})),
  );
}
