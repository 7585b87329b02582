import { describeReplay } from "../../evals/replay/describe.ts";
import { describeRoles } from "../../evals/replay/describe-roles.ts";
import { type OnQuestion, replayWithRoles } from "../../evals/replay/questions.ts";
import { only, readRecording } from "../../evals/replay/recording.ts";
import { replayRecording } from "../../evals/replay/replay.ts";
import type { ReplayOptions } from "../../evals/replay/rerun.ts";
import { describeSavedReplay } from "../../evals/replay/saved/describe.ts";
import type { Assumptions } from "../../evals/replay/saved/past.ts";
import { isSavedGame, readSavedGame } from "../../evals/replay/saved/read.ts";
import { replaySavedGame } from "../../evals/replay/saved/replay.ts";
import { UserError } from "../../game/errors.ts";
import { changedPrompts, type PromptedRole } from "../../nodes/prompts.ts";
import { loadStrategy } from "../load-strategy.ts";
import { loadSetting } from "../settings.ts";
import { print, printJson, warn } from "../terminal.ts";
import { connectMeteredModel, warnOfFailures } from "./metered-model.ts";
import { watchProgress } from "./progress.ts";
import { loadUserCode } from "./user-code.ts";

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
  function note(message: string): void {
    warnings.push(message);
    warn(message);
  }

  async function run<Report extends object>(
    turns: number,
    replay: (options: ReplayOptions) => Promise<Report>,
    describe: (report: Report, isPromptChanged: boolean) => string,
    changed: readonly PromptedRole[] = [],
  ): Promise<void> {
    const { signal, show, end } = watchProgress();
    function replayOnce(onQuestion: OnQuestion): Promise<Report> {
      let done = 0;
      function goesOn(): boolean {
        show(done++, turns, "turns");
        return !signal.aborted;
      }
      return replay({ ...code, onQuestion, goesOn });
    }
    const onProgress = (done: number, total: number): void => show(done, total, "questions");
    const report = await replayWithRoles(replayOnce, changed, model, { signal, onProgress }).finally(() =>
      end(note),
    );
    warnOfFailures(model, note);
    if (options.json) return printJson({ ...report, warnings });
    const isUnjudged = !model && report.roles.some(({ isPromptChanged }) => isPromptChanged);
    print([describe(report, isUnjudged), ...describeRoles(report.roles)].join("\n\n"));
  }

  if (isSavedGame(path)) {
    const strategy = await loadStrategy(options.strategy ?? loadSetting("STRATEGY"));
    const saved = readSavedGame(path, note, options.recipes);
    return run(
      saved.turns.length,
      (given) =>
        replaySavedGame(saved, strategy, options, { ...given, onQuestion: model && given.onQuestion }),
      describeSavedReplay,
    );
  }
  const recording = readRecording(path, note);
  if (options.seat !== undefined || options.balance !== undefined)
    throw new UserError("Our own recording has its seat and its balance. Leave out --seat and --balance.");
  const chosen = options.strategy === undefined ? undefined : await loadStrategy(options.strategy);
  for (const stretch of model ? recording : []) stretch.header = { ...stretch.header, hasModel: true };
  await run(
    recording.flatMap(({ entries }) => only(entries, "tables")).length,
    (given) => replayRecording(recording, async (name) => chosen ?? code.strategyFor(name), given),
    describeReplay,
    recording.flatMap(({ header }) => changedPrompts(header.prompts ?? {})),
  );
}
