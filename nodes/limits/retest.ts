import { isEmptyObject, partition } from "es-toolkit";
import { combineLimits, splitLimits, withoutLimits } from "../../game/limits.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { testsOf } from "../../strategy/rule-search/retest.ts";
import { firstThat } from "../../strategy/rule-search/trial.ts";
import type { Dependencies } from "../dependencies.ts";
import { sendTrial } from "./submit.ts";

/** In a turn. More bans than these take turns. */
const MOST_BANS_TESTED = 4;

export function isRetestDue({ limits, liveState }: GameMemory): boolean {
  return !liveState.hasRetested && !isEmptyObject(limits.learned);
}

/**
 * Once a turn, in the auction, tries a small call that breaks each learned limit, and drops those that the
 * server no longer minds. Says whether it dropped any. A call that is accepted stands until the next replaces it.
 */
export async function retestLimits(deps: Dependencies): Promise<boolean> {
  const { limits, liveState, catalog, phaseSignal: signal } = deps.memory;
  const before = limits.learned;
  const [bans, bounds] = partition(splitLimits(before), (one) => Object.values(one).some(Array.isArray));
  if (!isRetestDue(deps.memory)) return false;
  // A tool that refuses everything proves nothing of a limit.
  liveState.set({ hasRetested: !Object.values(liveState.failedSearchesOf).some((failed) => failed?.count) });
  const first = ((liveState.turn ?? 0) * MOST_BANS_TESTED) % bans.length;
  const due = [...bans.slice(first), ...bans.slice(0, first)].slice(0, MOST_BANS_TESTED);

  for (const one of [...bounds, ...due]) {
    const learned = withoutLimits(limits.learned, one);
    const tests = testsOf(one, {
      limits: combineLimits(limits.ordered, learned),
      catalog,
      balance: liveState.balance,
    });
    const refused = await firstThat(
      tests,
      async ({ tool, lines }) => !(await sendTrial(tool.call(lines), deps, signal))?.isAccepted,
    );
    if (tests.length > 0 && !refused) limits.set({ learned });
  }
  return limits.learned !== before;
}
