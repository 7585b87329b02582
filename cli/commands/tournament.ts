import { Command } from "commander";
import { whole } from "../options.ts";
import { withSeriesOptions } from "./series.ts";

export function tournamentCommand(): Command {
  const command = new Command("tournament")
    .description(
      "Measure strategies against two yardsticks, or against one another, over many simulated games",
    )
    .option("--games <count>", "how many games", whole(1, 10_000), 40)
    .option("--strategy <files...>", "modules with strategies of your own, to enter as well")
    .option("--only", "enter only what --strategy names, and not adaptive and classic too")
    .option("--together", "seat all the entrants in one game");
  return withSeriesOptions(command)
    .option("--json", "print the summary and every game as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval tournament --games 100 --recipes recipes.json
  $ opuscoli eval tournament --strategy examples/flat-price.mjs --family invented
  $ opuscoli eval tournament --only --strategy adaptive --rival copier
  $ opuscoli eval tournament --only --strategy adaptive mine.mjs --together`,
    )
    .action(async (options) => (await import("../eval/tournament.ts")).evalTournament(options));
}
