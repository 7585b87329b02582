import { UserError } from "../game/errors.ts";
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

/** A recording is data, so it can name a built-in strategy but never a module to load. That has to be `configured`. */
export async function loadRecordedStrategy(
  name: string,
  configured: string,
  advice: string,
): Promise<Strategy> {
  const builtIn = Object.values(STRATEGIES).find((strategy) => strategy.name === name);
  const strategy = builtIn ?? (await loadStrategy(configured));
  if (strategy.name === name) return strategy;
  throw new UserError(`This game was played with your own strategy "${name}". ${advice}.`);
}
