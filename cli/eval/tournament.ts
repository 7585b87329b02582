import { range, uniq } from "es-toolkit";
import { BEST_FIXED } from "../../evals/tournament/hindsight.ts";
import { openMatchPool } from "../../evals/tournament/pools.ts";
import { summarise } from "../../evals/tournament/summary.ts";
import { CHAMPION, type Match } from "../../evals/tournament/tournament.ts";
import { UserError } from "../../game/errors.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import { money } from "./format.ts";
import { type Outcome, runAndKeep } from "./keep.ts";
import { loadPlayers, refuseRepeats, type SeriesOptions, seriesOf, settingsOf, withPool } from "./series.ts";
import { describeTournament } from "./tournament-tables.ts";

interface Options extends SeriesOptions {
  readonly games: number;
  readonly strategy?: string[];
  readonly only?: boolean;
  readonly together?: boolean;
}

export async function runTournament(options: Options): Promise<Outcome | undefined> {
  const { together = false, only, strategy = [] } = options;
  const entrants = uniq([...(only ? [] : Object.keys(STRATEGIES)), ...strategy]);
  if (entrants.length === 0) throw new UserError("--only needs --strategy, to name the entrants.");
  const series = await seriesOf(options);
  const players = await loadPlayers([...entrants, ...(together ? series.rivals : [])]);
  refuseRepeats([...players.map(({ name }) => name), CHAMPION, BEST_FIXED]);

  const matches: Match[] = [];
  await withPool(openMatchPool, options, async (pool, step) => {
    for await (const match of pool.map(
      range(options.games).map((index) => ({ series, index, entrants, together })),
    )) {
      matches.push(match);
      step();
    }
  });
  if (matches.length === 0) return undefined;

  const summary = summarise(matches);
  const { recipes, turns, seed } = series;
  const profits = summary.overall.map(({ name, profit }) => `${name} ${money(profit?.value ?? 0)}`);
  return {
    headline: `Mean profit in ${matches.length} simulated games: ${profits.join(", ")}.`,
    text: `Simulated games: ${matches.length}, of ${turns} turns with ${recipes.length} recipes, from seed ${seed}.

${describeTournament(summary)}`,
    report: { settings: { games: matches.length, ...settingsOf(series), together }, ...summary, matches },
  };
}

export async function evalTournament(options: Options): Promise<void> {
  await runAndKeep("tournament", runTournament, options);
}
