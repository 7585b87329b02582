import { setImmediate } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { memoize } from "es-toolkit";
import { messageOf, UserError } from "../../game/errors.ts";
import type { Recipe } from "../../game/wire.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { importStrategy, resolveStrategy } from "../../tools/strategy/import.ts";
import { REACTING_RIVALS } from "../arena/rivals/reacting/reacting.ts";
import { drawWorld, type Family } from "../arena/world.ts";
import type { Fixture } from "./play.ts";
import type { MarketMode } from "./trader.ts";

/** A run of simulated games, as plain data that can pass to a worker. */
export interface Series {
  readonly recipes: readonly Recipe[];
  readonly families: readonly Family[];
  readonly turns: number;
  readonly seed: number;
  readonly market: MarketMode;
  /** The rivals that react, each by its name or path. */
  readonly rivals: readonly string[];
}

/** Far more than any strategy needs that could keep up with a live game. */
const MAX_MS_FOR_A_TURN = 10_000;

const importOnce = memoize(importStrategy);

/** In this thread, so that a game costs no messages. */
export function openStrategy(spec: string): Promise<Strategy> {
  return resolveStrategy(spec, importOnce, REACTING_RIVALS);
}

/** Game number `index`, from 0. The families take turns. */
export async function fixtureOf(
  { recipes, families, turns, rivals, ...series }: Series,
  index: number,
): Promise<Fixture> {
  const seed = series.seed + index;
  const world = drawWorld(families[index % families.length] as Family, seed);
  return { seed, world, recipes, turns, reacting: await Promise.all(rivals.map(openStrategy)) };
}

/** Runs `play`, and turns a strategy's endless loop or stray rejection into an error that names it. */
export async function guarded<Value>(
  turns: number,
  specs: readonly string[],
  play: () => Value,
): Promise<Value> {
  const [timeout, suspects] = [MAX_MS_FOR_A_TURN * turns * specs.length, specs.join(" or ")];
  const strays: unknown[] = [];
  const noteStray = (error: unknown): void => void strays.push(error);
  process.on("unhandledRejection", noteStray);
  try {
    const value = runInNewContext("play()", { play }, { timeout, displayErrors: false });
    await setImmediate();
    if (strays.length === 0) return value;
    throw new UserError(`${suspects} left an error unhandled: ${messageOf(strays[0])}. Catch it there.`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new UserError(
      `A game did not end in ${timeout / 1000} s. Look for an endless loop in ${suspects}.`,
    );
  } finally {
    process.off("unhandledRejection", noteStray);
  }
}
