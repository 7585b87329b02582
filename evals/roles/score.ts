import { groupBy, range, sum } from "es-toolkit";
import { binomialDistribution } from "simple-statistics";
import { PROMPTS, type PromptedRole } from "../../nodes/prompts.ts";
import type { Model } from "../../tools/model/model.ts";
import type { Outcome, RoleCase } from "./case.ts";

/** Two equally good prompts are called different at most this often. */
const FALSE_ALARMS = 0.05;

export interface CaseMiss extends Omit<Outcome, "isRight"> {
  readonly about: string;
}

export interface PromptVerdict {
  /** For today's prompt against the accepted one. */
  readonly verdict: "better" | "worse" | "unclear";
  /** The cases that only today's prompt gets right, and those that only the accepted one does. */
  readonly gained: readonly string[];
  readonly lost: readonly string[];
}

export interface RoleScore {
  readonly role: PromptedRole;
  readonly cases: number;
  readonly right: number;
  readonly misses: readonly CaseMiss[];
  /** Only with a model, for a role whose prompt has changed. */
  readonly prompt?: PromptVerdict;
}

interface Options {
  readonly model?: Model | undefined;
  /** Where a role's differs from today's, each case that reaches the model is also asked with it. */
  readonly accepted?: Partial<Record<PromptedRole, string>>;
  /** Ends the work. The cases that are done by then are scored. */
  readonly signal?: AbortSignal;
  onProgress?(done: number): void;
}

export async function scoreRoles(
  cases: readonly RoleCase[],
  { model, accepted = {}, signal = new AbortController().signal, onProgress }: Options = {},
): Promise<RoleScore[]> {
  const scores: RoleScore[] = [];
  // Each question is a turn of its own, so that none runs out of tokens.
  let [turn, done] = [0, 0];
  for (const [role, own] of Object.entries(groupBy(cases, ({ role }) => role)) as [
    PromptedRole,
    RoleCase[],
  ][]) {
    const instructions = accepted[role] ?? PROMPTS[role];
    const withAccepted: Model | undefined =
      model && instructions !== PROMPTS[role]
        ? { ask: (question) => model.ask({ ...question, instructions }) }
        : undefined;
    const [misses, gained, lost]: [CaseMiss[], string[], string[]] = [[], [], []];
    const doneBefore = done;
    for (const { about, run } of own) {
      const { isRight, ...miss } = await run(model, { turn: ++turn, signal });
      const before = withAccepted && (await run(withAccepted, { turn: ++turn, signal }));
      if (signal.aborted) break;
      if (!isRight) misses.push({ about, ...miss });
      if (before && before.isRight !== isRight) (isRight ? gained : lost).push(about);
      done++;
      onProgress?.(done);
    }
    const prompt = withAccepted && { verdict: signTest(gained.length, lost.length), gained, lost };
    scores.push({ role, cases: done - doneBefore, right: done - doneBefore - misses.length, misses, prompt });
  }
  return scores;
}

/** Between equal prompts, each case that differs goes either way like a coin. */
export function signTest(gained: number, lost: number): PromptVerdict["verdict"] {
  if (gained === lost) return "unclear";
  const chances = binomialDistribution(gained + lost, 0.5) ?? [];
  const asLopsided = 2 * sum(range(Math.min(gained, lost) + 1).map((count) => chances[count] ?? 0));
  if (asLopsided > FALSE_ALARMS) return "unclear";
  return gained > lost ? "better" : "worse";
}
