import { upperFirst } from "es-toolkit";
import { refuse } from "../../evals/files.ts";
import { readRegressions } from "../../evals/gate/regressions.ts";
import { excerpt } from "../../evals/replay/text.ts";
import { type RoleScore, scoreRoles } from "../../evals/roles/score.ts";
import { acceptedPrompts, shippedCases } from "../../evals/roles/shipped.ts";
import { type Usage, usageOf } from "../../evals/roles/usage.ts";
import { tabulate } from "../../evals/table.ts";
import { counted, figure } from "../../game/figures.ts";
import { printable } from "../../game/text.ts";
import { changedPrompts, type PromptedRole, ROLE_NAMES } from "../../nodes/prompts.ts";
import { print, printJson, warn } from "../terminal.ts";
import { connectMeteredModel, warnOfFailures } from "./metered-model.ts";
import { watchProgress } from "./progress.ts";

interface Options {
  readonly role?: PromptedRole;
  readonly model?: boolean;
  readonly json?: boolean;
}

type Scored = RoleScore & Usage & { readonly isPromptChanged: boolean };

const SHOWN_FOR_A_ROLE = 3;

export async function evalRoles(folder: string | undefined, options: Options): Promise<void> {
  const own = readRegressions(folder).flatMap(({ roleCase }) => roleCase ?? []);
  const cases = [...shippedCases(), ...own].filter(({ role }) => role === (options.role ?? role));
  const model = options.model ? await connectMeteredModel() : undefined;
  const accepted = acceptedPrompts();
  const { signal, show, end } = watchProgress();
  const onProgress = (done: number): void => show(done, cases.length, "cases");
  const scores = await scoreRoles(cases, { model, accepted, signal, onProgress }).finally(() => end(warn));
  const isDown = !signal.aborted && model?.calls.every(({ outcome }) => outcome === "failed");
  warnOfFailures(model, isDown ? refuse : warn);

  const roles = scores.map((score) => ({
    ...score,
    isPromptChanged: changedPrompts(accepted).includes(score.role),
    ...usageOf(model?.calls.filter(({ role }) => role === score.role) ?? []),
  }));
  if (options.json) return printJson({ labels: "model-labelled", roles });
  const rows = roles.map(({ role, cases, right, calls, tokens, ms }) => [
    role,
    ...[cases, right, calls, tokens].map(figure),
    (ms / 1000).toFixed(1),
  ]);
  print(
    [
      `Model-labelled cases${own.length > 0 ? ` and ${own.length} of your own` : ""}, ${model ? "by rules and then the model" : "by rules alone; some need --model"}.`,
      tabulate(["Role", "Cases", "Right", "Model calls", "Tokens", "Seconds"], rows),
      ...roles.flatMap(describeMisses),
      ...roles.flatMap(describePrompt),
    ].join("\n\n"),
  );
}

function describeMisses({ role, misses }: Scored): string[] {
  const lines = misses
    .slice(0, SHOWN_FOR_A_ROLE)
    .flatMap(({ about, expected, got }) => [
      `  ${excerpt(about, 76)}`,
      `    expected  ${printable(expected)}`,
      `    got       ${printable(got)}`,
    ]);
  const more = misses.length > SHOWN_FOR_A_ROLE ? "; --json lists them all" : "";
  return misses.length > 0
    ? [[`${upperFirst(ROLE_NAMES[role])} missed ${misses.length}${more}`, ...lines].join("\n")]
    : [];
}

function describePrompt({ role, isPromptChanged, prompt }: Scored): string[] {
  const whose = `${upperFirst(ROLE_NAMES[role])}'s`;
  if (!prompt)
    return isPromptChanged ? [`${whose} prompt has changed. Add --model for a verdict on it.`] : [];
  const { verdict, gained, lost } = prompt;
  const finding = verdict === "unclear" ? "is not clearly better or worse" : `is ${verdict}`;
  return [
    `${whose} new prompt ${finding} than the accepted one: it gains ${counted(gained.length, "case")} and loses ${lost.length}.`,
  ];
}
