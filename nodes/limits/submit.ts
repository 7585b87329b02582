import { isEmptyObject, isEqual } from "es-toolkit";
import { type Limits, mergeLimits } from "../../game/limits.ts";
import type { ToolCall } from "../../game/tools.ts";
import { BASKET, costOf, type Line, type ListTool } from "../../strategy/rule-search/lists.ts";
import { limitsInSchema } from "../../strategy/rule-search/schema.ts";
import { type Answer, type Found, type Progress, searchRules } from "../../strategy/rule-search/search.ts";
import { isServersRefusal } from "../../tools/game/client.ts";
import type { Dependencies } from "../dependencies.ts";
import { cannotAfford } from "./balance.ts";
import { announceFailure, learn } from "./notices.ts";
import { noneIfUnread, refreshRecipes } from "./recipes.ts";
import { timeSearch } from "./timing.ts";

/** In a row, for one tool. After these it gets one search in each phase, so that a tool that is down is not flooded. */
const MOST_FAILED_SEARCHES = 2;
const NAMES_A_PHASE = /phase|\bfase\b/i;

export interface Submission {
  readonly tool: ListTool;
  /** The list that we want to stand, within these limits. */
  wanted(limits: Limits): Line[];
  /** How many lines the list has that the server holds. */
  readonly held: number;
  /** Whether the phase may be the wrong one for the call. */
  readonly probe?: boolean;
  /** How long to go on with a server that does not answer. By default, until the phase ends. */
  readonly giveUpAfterMs?: number;
}

export interface Submitted {
  /** What the server now holds, if it took anything. */
  readonly standing?: readonly Line[];
  /** `replan`: the limits or the recipes have changed. `retry`: what we want is refused or unanswered, and we cannot say why. */
  readonly next?: "replan" | "retry";
}

/** Sends a call to see whether it is accepted. It may break a learned limit, but never a standing order. */
export async function sendTrial(
  call: ToolCall,
  { client }: Dependencies,
  signal: AbortSignal,
): Promise<Answer> {
  const outcome = await client.callWithRetry(call, signal, { probe: true });
  if (outcome.status === "done") return { isAccepted: true, reason: "" };
  return isServersRefusal(outcome) && !signal.aborted
    ? { isAccepted: false, reason: outcome.reason }
    : undefined;
}

/** Saves a menu or places a basket. If the server refuses it, finds what it does accept, and keeps that as limits. */
export async function submit(submission: Submission, deps: Dependencies): Promise<Submitted> {
  const { tool, wanted, probe = false, giveUpAfterMs } = submission;
  const { client, clock, memory, log } = deps;
  const { limits, liveState, phaseSignal: signal } = memory;
  const lines = wanted(limits.all);
  if (lines.length === 0) return {};
  const giveUp = new AbortController();
  const deadline = giveUpAfterMs === undefined ? undefined : clock.deadline(giveUpAfterMs);
  void deadline?.late.then(() => giveUp.abort());
  const outcome = await client
    .callWithRetry(tool.call(lines), AbortSignal.any([signal, giveUp.signal]), { probe, isQuiet: true })
    .finally(deadline?.cancel);
  const failed = liveState.failedSearchesOf[tool.name] ?? { count: 0, phase: null };
  function countFailures(count: number): void {
    if (count === failed.count) return;
    const failedSearchesOf = {
      ...liveState.failedSearchesOf,
      [tool.name]: { count, phase: liveState.phase },
    };
    liveState.set({ failedSearchesOf, hasRetested: liveState.hasRetested && count === 0 });
  }
  function keep(progress: Progress | undefined): void {
    const { stoppedSearchOf } = liveState;
    if (progress !== stoppedSearchOf[tool.name])
      liveState.set({ stoppedSearchOf: { ...stoppedSearchOf, [tool.name]: progress } });
  }
  if (outcome.status === "done") {
    countFailures(0);
    keep(undefined);
    return { standing: lines };
  }
  if (signal.aborted) return {};
  if (!isServersRefusal(outcome)) return giveUp.signal.aborted ? { next: "retry" } : {};
  const blamesPhase = NAMES_A_PHASE.test(outcome.reason);
  if (probe && blamesPhase) return {};
  if (failed.count >= MOST_FAILED_SEARCHES && failed.phase === liveState.phase)
    return probe ? {} : { next: "retry" };

  const before = limits.learned;
  const [hasNewRecipes, listed] = await Promise.all([
    refreshRecipes(deps),
    client.read.tools().catch(noneIfUnread),
    tool === BASKET && cannotAfford(costOf(lines), deps),
  ]);
  const known = mergeLimits(before, limitsInSchema(tool, listed));
  const mayTry = timeSearch(memory, tool);
  let { held } = submission;
  async function send(trial: readonly Line[], callsToMend: number): Promise<Answer> {
    const answer = mayTry(trial.length, Math.min(held, lines.length), callsToMend)
      ? await sendTrial(tool.call(trial), deps, signal)
      : undefined;
    if (answer?.isAccepted) held = trial.length;
    return answer;
  }
  const search = (learned: Partial<Limits>, progress?: Progress): Promise<Found> =>
    searchRules({
      tool,
      wanted,
      learned,
      progress,
      ordered: limits.ordered,
      catalog: memory.catalog,
      balance: liveState.balance,
      send,
    });
  let found = await search(known, liveState.stoppedSearchOf[tool.name]);
  keep(found.progress);
  // An old limit may be what is in the way, as when a cap on prices has given way to a floor above it.
  if (!found.standing && !found.progress && !isEmptyObject(known)) found = await search({});

  if (found.standing) learn(memory, found.learned, tool, outcome.reason);
  const { standing, isSettled } = found;
  if (isSettled) countFailures(0);
  if (hasNewRecipes || !isEqual(limits.learned, before)) return { standing, next: "replan" };
  if (isSettled)
    log.warn({ reason: outcome.reason }, `${tool.name} was refused for a moment, and then accepted`);
  if (isSettled || probe || signal.aborted) return { standing };
  if (found.progress) return { standing, next: "retry" };
  countFailures(failed.count + 1);
  if (!blamesPhase) announceFailure(memory, tool, outcome.reason);
  return { standing, next: "retry" };
}
