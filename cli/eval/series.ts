import { uniq } from "es-toolkit";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { loadRecipes } from "../../evals/arena/recipes/load.ts";
import { REACTING_RIVALS } from "../../evals/arena/rivals/reacting/reacting.ts";
import { FAMILY_GROUPS, type Family } from "../../evals/arena/world.ts";
import type { Pool, PoolOptions } from "../../evals/pool.ts";
import type { Series } from "../../evals/tournament/series.ts";
import { UserError } from "../../game/errors.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { loadStrategy } from "../load-strategy.ts";
import { untilInterrupted } from "../signals.ts";
import { createProgressBar } from "../terminal.ts";

/** The exit code after Ctrl-C, as shells give it. */
export const INTERRUPTED = 130;

export interface SeriesOptions extends Pick<Series, "turns" | "seed" | "market"> {
  readonly family: readonly (Family | keyof typeof FAMILY_GROUPS)[];
  readonly rival?: readonly string[];
  readonly recipes?: string;
  readonly workers?: number;
  readonly json?: boolean;
}

/** Loads each one, so that a mistake shows before any game is played. */
export function loadPlayers(specs: readonly string[]): Promise<Strategy[]> {
  return Promise.all(specs.map((spec) => loadStrategy(spec, undefined, REACTING_RIVALS)));
}

export function refuseRepeats(names: readonly string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new UserError(`Two strategies are called "${repeated}". Give yours another name.`);
}

export async function seriesOf({
  turns,
  seed,
  market,
  family,
  rival = [],
  recipes,
}: SeriesOptions): Promise<Series> {
  refuseRepeats((await loadPlayers(rival)).map(({ name }) => name));
  const groups: Record<string, Family[]> = FAMILY_GROUPS;
  return {
    recipes: recipes === undefined ? generateRecipes() : loadRecipes(recipes),
    families: uniq(family.flatMap((name) => groups[name] ?? (name as Family))),
    rivals: rival,
    turns,
    seed,
    market,
  };
}

/** A series as the reports give it. */
export function settingsOf(series: Series): Omit<Series, "recipes"> & { recipes: number } {
  return { ...series, recipes: series.recipes.length };
}

/** Runs `work` on a pool, under a progress bar. Ctrl-C ends the pool's jobs, so that `work` returns what is done. */
export async function withPool<Job, Result, Value>(
  open: (options: PoolOptions) => Pool<Job, Result>,
  { games, workers, unit = "games" }: { games: number; workers?: number; unit?: string },
  work: (pool: Pool<Job, Result>, step: () => void) => Promise<Value>,
): Promise<Value> {
  const signal = untilInterrupted();
  const pool = open({ workers, signal });
  const bar = createProgressBar(`{bar} {value}/{total} ${unit}, at most {eta_formatted} left`, {
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    etaBuffer: 100,
  });
  bar.start(games, 0);
  try {
    return await work(pool, () => bar.increment());
  } finally {
    bar.stop();
    await pool.close();
    if (signal.aborted) {
      console.error(`Interrupted. Only the ${unit} that had finished count.`);
      process.exitCode = INTERRUPTED;
    }
  }
}
