import { Command } from "commander";
import { whole } from "../options.ts";

export function replayCommand(): Command {
  return new Command("replay")
    .description("Run the graph offline on recorded turns, and show what it decides")
    .argument(
      "<path>",
      "our own recording (a file, its folder or the data folder), or a folder with recipes.json",
    )
    .option(
      "--strategy <name>",
      "adaptive, classic, or the path of a module (default: the recorded one, or STRATEGY)",
    )
    .option("--seat <id>", "for a folder with recipes.json: the restaurant to play as", whole(0, 1e9))
    .option(
      "--balance <amount>",
      "for a folder with recipes.json: the balance as each turn opens",
      whole(0, 1e12),
    )
    .option("--json", "print every turn and every difference as JSON")
    .addHelpText(
      "after",
      `
It calls no server and no model. A difference is a finding, not a failure, so the exit code stays 0.

Examples:
  $ opuscoli eval replay data
  $ opuscoli demo --record game && opuscoli eval replay game --strategy classic
  $ opuscoli eval replay saved-replies --seat 5 --json`,
    )
    .action(async (path, options) => (await import("../eval-replay.ts")).evalReplay(path, options));
}
