import type { UserCode } from "../../evals/replay/replay.ts";
import { loadExtensions } from "../load-extensions.ts";
import { loadRecordedStrategy } from "../load-strategy.ts";
import { loadSwappedStrategy } from "../set/swapped.ts";
import { loadSetting } from "../settings.ts";

/** `advice` is for a recording that was played with a strategy which is neither built in nor in `STRATEGY`. */
export async function loadUserCode(advice = "Set STRATEGY to its module"): Promise<UserCode> {
  return {
    strategyFor: (name) => loadRecordedStrategy(name, loadSetting("STRATEGY"), advice),
    extensions: await loadExtensions(),
    loadSwap: loadSwappedStrategy,
  };
}
