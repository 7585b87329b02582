import { Command } from "commander";
import { whole } from "../options.ts";
import { withSeriesOptions } from "./series.ts";

export function tuneCommand(): Command {
  const command = new Command("tune")
    .description("Search a strategy's parameters, and confirm the winner on fresh games")
    .argument(
      "[strategy]",
      "adaptive or a module's path, optionally with :name=value to start from",
      "adaptive",
    )
    .option("--parameter <names...>", "search only these (default: all that it declares)")
    .option("--games <count>", "games for the search, each played twice", whole(4, 100_000), 104)
    .option("--confirm <count>", "the most fresh games for the confirmation", whole(2, 100_000), 78);
  return withSeriesOptions(command)
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval tune adaptive --rival copier
  $ opuscoli eval tune examples/flat-price.mjs --parameter safety bid`,
    )
    .action(async (strategy, options) =>
      (await import("../eval/tune.ts")).evalTune({ strategy, ...options }),
    );
}
