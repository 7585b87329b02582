import { isEqual, isPlainObject, omit, uniq } from "es-toolkit";
import { requestFor } from "../../graph/recording/intercept.ts";
import type { PromptedRole } from "../../nodes/prompts.ts";
import type { Model, ModelCall, Question } from "../../tools/model/model.ts";
import { promptFor } from "../../tools/model/prompt.ts";
import { type Usage, usageOf } from "../roles/usage.ts";
import { keyOf } from "./key.ts";
import type { Reply } from "./recording.ts";

/** Gives the answer to a question that a replay asks. `recorded` is the reply that it got then, if it was asked. */
export type OnQuestion = (question: Question<unknown>, recorded?: Reply) => unknown;

/** A real model, and the requests that it has had so far. */
export interface MeteredModel extends Model {
  readonly calls: readonly ModelCall[];
}

export interface ChangedAnswer {
  readonly turn: number;
  readonly data: unknown;
  /** Null where there was no answer. */
  readonly recorded: unknown;
  readonly replayed: unknown;
}

export interface RoleReplay {
  readonly role: PromptedRole;
  readonly isPromptChanged: boolean;
  /** Those that today's code asks, and how many of them the recording does not hold. */
  readonly questions: number;
  readonly newQuestions: number;
  readonly recorded: Usage;
  /** Null unless a model was asked again. */
  readonly replayed: (Usage & { readonly changedAnswers: readonly ChangedAnswer[] }) | null;
}

interface Watcher {
  /** Ends the asking. What has been asked by then is reported. */
  readonly signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

interface Asked {
  readonly question: Question<unknown>;
  readonly recorded: Reply | undefined;
}

/** A model words these afresh each time. */
const FREE_TEXT = ["notes", "warning"];
const choicesIn = (answer: unknown): unknown => (isPlainObject(answer) ? omit(answer, FREE_TEXT) : answer);
const idOf = (question: Question<unknown>): string => keyOf([question.turn, requestFor(question)]);

/**
 * Replays with the recorded answers, and reports on each role's questions. With a model, it then asks them all
 * again in real time, which a replay's virtual clock cannot do, and replays once more with the new answers.
 */
export async function replayWithRoles<Report extends object>(
  replay: (onQuestion: OnQuestion) => Promise<Report>,
  changedPrompts: readonly PromptedRole[],
  model?: MeteredModel,
  { signal = new AbortController().signal, onProgress }: Watcher = {},
): Promise<Report & { roles: RoleReplay[] }> {
  const asked: Asked[] = [];
  let report = await replay((question, recorded) => {
    asked.push({ question, recorded });
    return recorded?.value;
  });

  const answers = new Map<string, unknown>();
  // Each question is a turn of its own, so that none runs out of tokens.
  for (const [turn, { question }] of model ? asked.entries() : []) {
    onProgress?.(turn, asked.length);
    const answer = await model?.ask({ ...question, turn, signal, deadlineMs: undefined });
    if (signal.aborted) break;
    answers.set(idOf(question), answer);
  }
  if (answers.size > 0 && !signal.aborted) {
    report = await replay((question, recorded) =>
      answers.has(idOf(question)) ? answers.get(idOf(question)) : recorded?.value,
    );
  }

  const roles = uniq([...asked.map(({ question }) => question.role as PromptedRole), ...changedPrompts]);
  return {
    ...report,
    roles: roles.map((role) => {
      const own = asked.filter(({ question }) => question.role === role);
      const changedAnswers = own
        .filter(({ question }) => answers.has(idOf(question)))
        .map(({ question, recorded }) => ({
          turn: question.turn,
          data: question.data,
          recorded: recorded?.value ?? null,
          replayed: answers.get(idOf(question)) ?? null,
        }))
        .filter(({ recorded, replayed }) => !isEqual(choicesIn(recorded), choicesIn(replayed)));
      return {
        role,
        isPromptChanged: changedPrompts.includes(role) || own.some(isReworded),
        questions: own.length,
        newQuestions: own.filter(({ recorded }) => !recorded).length,
        recorded: usageOf(own.flatMap(({ recorded }) => recorded?.modelCalls ?? [])),
        replayed: model
          ? { ...usageOf(model.calls.filter((call) => call.role === role)), changedAnswers }
          : null,
      };
    }),
  };
}

/** The instructions, the words around them or the answer's schema have changed. */
function isReworded({ question, recorded }: Asked): boolean {
  return recorded?.prompt !== undefined && recorded.prompt !== promptFor(question).system;
}
