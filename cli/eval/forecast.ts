import { loadRecipes } from "../../evals/arena/recipes/load.ts";
import { type HeldOut, scoreHeldOut } from "../../evals/forecast/held-out.ts";
import { readPanel } from "../../evals/forecast/panel.ts";
import {
  forecastGame,
  type PlayedGame,
  type Report,
  reportOn,
  type Score,
} from "../../evals/forecast/score.ts";
import { readPastGames } from "../../evals/past/read.ts";
import { tabulate } from "../../evals/table.ts";
import { createCatalog } from "../../game/catalog.ts";
import { UserError } from "../../game/errors.ts";
import { counted } from "../../game/figures.ts";
import { printable } from "../../game/text.ts";
import { print, printJson, warn } from "../terminal.ts";
import { percent } from "./format.ts";

interface Options {
  readonly recipes?: string;
  readonly json?: boolean;
}

function readGames(path: string, recipes: string | undefined): PlayedGame[] {
  const panel = readPanel(path, warn);
  if (panel.size === 0) {
    return readPastGames(path, warn, { recipes }).map(({ catalog, turns }, i) => ({
      name: String(i + 1),
      catalog,
      turns: turns.map(({ record }) => record),
    }));
  }
  if (!recipes) throw new UserError("Panel files hold no recipes. Give them with --recipes FILE.");
  const catalog = createCatalog(loadRecipes(recipes));
  const dishes = [...panel.values()]
    .flat()
    .flatMap(({ restaurants }) => restaurants.flatMap(({ menu }) => menu));
  if (dishes.filter(({ name }) => catalog.byName.has(name)).length < dishes.length / 2)
    warn(`Most of the dishes are not in ${recipes}, so their prestige is unknown.`);
  return [...panel].map(([name, turns]) => ({ name, catalog, turns }));
}

function tableOf(report: Report): string {
  const columns = Object.entries({ All: report, Orders: report.orders, Revenue: report.revenue }).flatMap(
    ([name, scores]) => (scores ? { name, scores } : []),
  );
  const cell = ({ logScore, coverage }: Score): string =>
    `${logScore.toFixed(2)}  ${percent(coverage).padStart(6)}`;
  return tabulate(
    ["Forecast", ...columns.map(({ name, scores }) => `${name} (${scores.outcomes})`)],
    [
      ["adaptive", ...columns.map(({ scores }) => cell(scores))],
      ...Object.keys(report.baselines).map((name) => [
        name,
        ...columns.map(({ scores }) => cell(scores.baselines[name] as Score)),
      ]),
    ],
    ["left", ...columns.map(() => "right" as const)],
  );
}

function describe(report: Report, heldOut: HeldOut | null): string {
  const unseen = heldOut
    ? `\nFrom turn ${heldOut.fromTurn} of game ${printable(heldOut.game)}, starting cold from priors centred only on its earlier turns:\n${tableOf(heldOut)}`
    : "";
  return `${counted(report.outcomes, "outcome")} in ${counted(report.turns, "turn")}, each forecast from the turns before it:
${tableOf(report)}${unseen}
An outcome is a restaurant's orders where they are known, and otherwise its revenue. Each cell has the mean log score, where nearer 0 is better, and how often the 90% range held.
The learner's 90% ranges held ${percent(report.coverage)} of all outcomes. Counts are whole, so those ranges claim ${percent(report.claimed)}.`;
}

export function evalForecast(path: string, { recipes, json }: Options): void {
  const games = readGames(path, recipes);
  const forecasts = games.flatMap((game) => forecastGame(game));
  if (forecasts.length === 0)
    throw new UserError(
      `No turn in ${path} shows the orders or the revenue of an open restaurant, so there is nothing to score.`,
    );
  const [report, heldOut] = [reportOn(forecasts), scoreHeldOut(games)];
  const rows = forecasts.map(({ baselines: _, ...forecast }) => forecast);
  if (json) printJson({ ...report, heldOut, forecasts: rows });
  else print(describe(report, heldOut));
}
