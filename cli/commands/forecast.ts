import { Command } from "commander";

export function forecastCommand(): Command {
  return new Command("forecast")
    .description("Score adaptive's forecasts on played turns")
    .argument("<path>", "a folder of panel files, a recording, or saved replies")
    .option("--recipes <file>", "the recipes, as /recipes returns them; a recording has its own")
    .option("--json", "print the scores and every forecast as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval forecast data
  $ opuscoli eval forecast panel --recipes recipes.json --json`,
    )
    .action(async (path, options) => (await import("../eval/forecast.ts")).evalForecast(path, options));
}
