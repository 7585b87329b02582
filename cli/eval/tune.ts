import { omit, pick } from "es-toolkit";
import { compare } from "../../evals/compare/compare.ts";
import { searchParameters } from "../../evals/compare/tune.ts";
import { tabulate } from "../../evals/table.ts";
import { openGamePool } from "../../evals/tournament/pools.ts";
import { UserError } from "../../game/errors.ts";
import { printable } from "../../game/text.ts";
import { formatSpec, parseSpec } from "../../strategy/parameters.ts";
import type { Parameter } from "../../strategy/strategy.ts";
import { comparisonTables, verdictSentence } from "./compare-text.ts";
import { type Outcome, runAndKeep } from "./keep.ts";
import { loadPlayers, type SeriesOptions, seriesOf, settingsOf, withPool } from "./series.ts";

interface Options extends SeriesOptions {
  readonly strategy: string;
  readonly parameter?: readonly string[];
  readonly games: number;
  readonly confirm: number;
}

async function parametersOf({ strategy, parameter: names }: Options): Promise<Record<string, Parameter>> {
  const [{ parameters = {} } = {}] = await loadPlayers([strategy]);
  const declared = Object.keys(parameters);
  if (declared.length === 0)
    throw new UserError(
      `${strategy} declares no parameters. See examples/flat-price.mjs for how to declare them.`,
    );
  const unknown = names?.find((name) => !declared.includes(name));
  if (unknown)
    throw new UserError(`${strategy} has no parameter "${unknown}". It declares ${declared.join(", ")}.`);
  return pick(parameters, names ?? declared);
}

export async function runTune(options: Options): Promise<Outcome> {
  const { strategy, games, confirm, workers } = options;
  const parameters = await parametersOf(options);
  const series = await seriesOf(options);
  const { source, values: given } = parseSpec(strategy);
  const fixed = omit(given, Object.keys(parameters));

  const { search, winner, confirmation } = await withPool(
    openGamePool,
    { games: games + confirm, workers },
    async (pool, step) => {
      const search = await searchParameters(pool, { series, source, fixed, parameters, games, onGame: step });
      const winner = formatSpec(source, { ...fixed, ...search.values });
      const fresh = { ...series, seed: series.seed + games };
      const confirmation = await compare(pool, {
        series: fresh,
        strategies: [strategy, winner],
        budget: confirm,
        onGame: step,
      });
      return { search, winner, confirmation };
    },
  );

  const isConfirmed = confirmation?.verdict === "better";
  const sentence = confirmation
    ? verdictSentence(confirmation)
    : `${printable(winner)} was found, but never confirmed.`;
  const rows = Object.entries(parameters).map(([name, { value, min, max }]) => [
    name,
    `${min} to ${max}`,
    String(value),
    String(search.values[name]),
  ]);
  const lines = [
    `Searched ${search.games} simulated games from seed ${series.seed}, each played twice.`,
    tabulate(["Parameter", "Range", "A, as given", "B, as found"], rows),
    ...(confirmation
      ? [`\nOn fresh games from seed ${series.seed + games}:`, comparisonTables(confirmation)]
      : []),
    `\n${sentence}`,
    isConfirmed ? `To play it, set STRATEGY=${printable(winner)}` : `Keep ${printable(strategy)} as it is.`,
  ];
  return {
    headline: sentence,
    text: lines.join("\n"),
    report: {
      sentence,
      isConfirmed,
      winner,
      values: search.values,
      parameters,
      searched: search.games,
      confirmation: confirmation ?? null,
      settings: { games, confirm, confirmSeed: series.seed + games, ...settingsOf(series) },
    },
  };
}

export async function evalTune(options: Options): Promise<void> {
  await runAndKeep("tune", runTune, options);
}
