import { isEmptyObject, isEqual } from "es-toolkit";
import { type Limits, mergeLimits } from "../../game/limits.ts";
import type { ToolCall } from "../../game/tools.ts";
import type { Line, ListTool } from "../../strategy/rule-search/lists.ts";
import { limitsInSchema } from "../../strategy/rule-search/schema.ts";
import { type Answer, type Found, searchRules } from "../../strategy/rule-search/search.ts";
import { isServersRefusal } from "../../tools/game/client.ts";
import type { Dependencies } from "../dependencies.ts";
import { announceFailure, learn } from "./notices.ts";
import { noneIfUnread, refreshRecipes } from "./recipes.ts";

/** In a row, for one tool. After these it gets one search in each phase, so that a tool that is down is not flooded. */
const MOST_FAILED_SEARCHES = 3;
const NAMES_A_PHASE = /phase|\bfase\b/i;

export interface Submission {
  readonly tool: ListTool;
  /** The list that we want to stand, within these limits. */
  wanted(limits: Limits): Line[];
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
  if (outcome.status === "done") {
    countFailures(0);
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
  ]);
  const shown = limitsInSchema(tool, listed);
  const search = (learned: Partial<Limits>): Promise<Found> =>
    searchRules({
      tool,
      wanted,
      learned,
      ordered: limits.ordered,
      catalog: memory.catalog,
      balance: liveState.balance,
      send: (call) => sendTrial(call, deps, signal),
    });
  let found = await search(mergeLimits(before, shown));
  // An old limit may be what is in the way, as when a cap on prices has given way to a floor above it.
  if (!found.standing && !isEmptyObject(mergeLimits(before, shown))) found = await search({});

  if (found.standing) learn(memory, found.learned, tool, outcome.reason);
  const { standing, isSettled } = found;
  if (isSettled) countFailures(0);
  if (hasNewRecipes || !isEqual(limits.learned, before)) return { standing, next: "replan" };
  if (isSettled)
    log.warn({ reason: outcome.reason }, `${tool.name} was refused for a moment, and then accepted`);
  if (isSettled || probe || signal.aborted) return { standing };
  countFailures(failed.count + 1);
  if (!blamesPhase) announceFailure(memory, tool, outcome.reason);
  return { standing, next: "retry" };
}
