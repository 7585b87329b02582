import { STRATEGIES } from "../strategy/registry.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { resolveStrategy } from "../tools/strategy/import.ts";
import { isolateStrategy } from "../tools/strategy/isolate.ts";

/** Away from a live game, nothing is lost by waiting. */
const OFFLINE_TIMEOUT_MS = 30_000;

/** A built-in strategy by its name, or a user's from a module, which runs in its own thread with the user's rights. */
export function loadStrategy(
  spec: string,
  timeoutMs = OFFLINE_TIMEOUT_MS,
  builtIn = STRATEGIES,
): Promise<Strategy> {
  return resolveStrategy(spec, (path) => isolateStrategy(path, timeoutMs), builtIn);
}
