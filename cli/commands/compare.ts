import { Command, Option } from "commander";
import { whole } from "../options.ts";
import { withSeriesOptions } from "./series.ts";

const SIMULATED_ONLY = ["games", "turns", "family", "rival", "market"];

export function compareCommand(): Command {
  const command = new Command("compare")
    .description("Say whether strategy B is better than A, from the same games played by both")
    .argument("<a>", "adaptive, classic or a module's path, optionally with :name=value for its parameters")
    .argument("<b>", "likewise")
    .option(
      "--games <count>",
      "the most games to play; it stops sooner if the answer is clear",
      whole(2, 100_000),
      78,
    )
    .addOption(
      new Option("--on <path>", "estimate it on the turns of a recording, or of saved replies").conflicts(
        SIMULATED_ONLY,
      ),
    )
    .option("--turn <number>", "with --on, only this turn", whole(0, 2 ** 32))
    .option("--seat <id>", "with --on and saved replies, the restaurant to play", whole(0, 2 ** 32))
    .addOption(
      new Option("--fail-on <verdicts...>", "exit with 1 on these verdicts, for CI").choices([
        "worse",
        "unclear",
        "better",
      ]),
    );
  return withSeriesOptions(command)
    .option("--json", "print the comparison as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval compare adaptive mine.mjs
  $ opuscoli eval compare adaptive mine.mjs --rival copier --fail-on worse
  $ opuscoli eval compare adaptive examples/cheaper.mjs --on data --turn 2`,
    )
    .action(async (a, b, options) => (await import("../eval/compare.ts")).evalCompare({ a, b, ...options }));
}
