import { minBy } from "es-toolkit";
import type { Meal } from "../../game/wire.ts";
import { RequestError } from "../../tools/game/request-error.ts";
import type { Answer } from "./dependencies.ts";
import { keyOf } from "./key.ts";
import { type Entry, only, type RecordedRun, type Reply } from "./recording.ts";

/** Where in the recording a replay stands. */
export type Position = Pick<RecordedRun, "at" | "turn" | "phase">;

/**
 * Answers what a recorded run did not ask. A read gets the latest reply of that phase, else the next one, else
 * the nearest. A call is taken to succeed.
 */
export function nearestAnswers(entries: readonly Entry[], position: () => Position): Answer {
  const replies = new Map<string, Reply[]>();
  for (const reply of only(entries, "reply").filter(({ error }) => !error)) {
    replies.get(reply.key)?.push(reply) ?? replies.set(reply.key, [reply]);
  }
  return (request) => {
    // Only a read has a list of arguments.
    if (!Array.isArray(request.args)) return { status: "done" };
    const { at, turn, phase } = position();
    const all = replies.get(keyOf(request)) ?? [];
    const inPhase = all.filter(({ run }) => run.turn === turn && run.phase === phase);
    const reply =
      inPhase.findLast((candidate) => candidate.at <= at) ??
      inPhase[0] ??
      minBy(all, (candidate) => Math.abs(candidate.at - at));
    if (!reply) throw new RequestError(`${request.name} was never recorded`, { status: 400 });
    if (request.name !== "meals") return reply.value;
    // A look asks only for the meals that may have changed, so the rest are in earlier replies.
    const meals = all.slice(0, all.indexOf(reply) + 1).flatMap(({ value }) => value as Meal[]);
    return [...new Map(meals.map((meal) => [meal.id, meal])).values()];
  };
}
