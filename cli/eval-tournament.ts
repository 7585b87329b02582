import { setImmediate } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { uniq } from "es-toolkit";
import { generateRecipes } from "../evals/arena/recipes/generate.ts";
import { loadRecipes } from "../evals/arena/recipes/load.ts";
import { FAMILIES, type Family } from "../evals/arena/world.ts";
import { BEST_FIXED } from "../evals/tournament/hindsight.ts";
import { summarise } from "../evals/tournament/summary.ts";
import { CHAMPION, type Match, playMatch, type Tournament } from "../evals/tournament/tournament.ts";
import type { MarketMode } from "../evals/tournament/trader.ts";
import { UserError } from "../game/errors.ts";
import { STRATEGIES } from "../strategy/registry.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { loadStrategy } from "./load-strategy.ts";
import { describeTournament } from "./tournament-tables.ts";

interface Options {
  readonly games: number;
  readonly turns: number;
  readonly seed: number;
  readonly family?: Family[];
  readonly recipes?: string;
  readonly strategy?: string[];
  readonly market: MarketMode;
  readonly json?: boolean;
}

async function entrantsOf(files: readonly string[]): Promise<Strategy[]> {
  const entrants = uniq([
    ...Object.values(STRATEGIES),
    ...(await Promise.all(uniq(files).map((file) => loadStrategy(file)))),
  ]);
  const names = [...entrants.map(({ name }) => name), CHAMPION, BEST_FIXED];
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated) throw new UserError(`Two strategies are called "${repeated}". Give yours another name.`);
  return entrants;
}

async function playAll(tournament: Tournament, games: number): Promise<Match[]> {
  const bar = new SingleBar({
    format: "{bar} {value}/{total} games, {eta_formatted} left",
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    clearOnComplete: true,
  });
  const matches: Match[] = [];
  bar.start(games, 0);
  try {
    while (matches.length < games) {
      matches.push(playMatch(tournament, matches.length));
      bar.increment();
      // Lets the bar draw.
      await setImmediate();
    }
  } finally {
    bar.stop();
  }
  return matches;
}

export async function evalTournament(options: Options): Promise<void> {
  const { games, turns, seed, market, family: families = FAMILIES } = options;
  const recipes = options.recipes === undefined ? generateRecipes() : loadRecipes(options.recipes);
  const entrants = await entrantsOf(options.strategy ?? []);
  const matches = await playAll({ entrants, recipes, families, turns, seed, market }, games);
  const summary = summarise(matches);
  const settings = { games, turns, seed, market, recipes: recipes.length };
  if (options.json) {
    console.log(JSON.stringify({ settings, ...summary, matches }, null, 2));
    return;
  }
  console.log(
    `Simulated games: ${games}, of ${turns} turns with ${recipes.length} recipes, from seed ${seed}.\n`,
  );
  console.log(describeTournament(summary));
}
