import { Command } from "commander";
import { whole } from "../options.ts";

export function replayCommand(): Command {
  return new Command("replay")
    .description("Run the graph offline on recorded turns, and show what it decides")
    .argument(
      "<path>",
      "our own recording (a file, its folder or the data folder), or the server's replies as any team saved them",
    )
    .option(
      "--strategy <name>",
      "adaptive, classic, or the path of a module (default: the recorded one, or STRATEGY)",
    )
    .option("--recipes <file>", "for saved replies that lack them: a file with the reply to GET /recipes")
    .option("--seat <id>", "for saved replies: the restaurant to play as", whole(0, 1e9))
    .option("--balance <amount>", "for saved replies: the balance as each turn opens", whole(0, 1e12))
    .option("--model", "ask the model in the LLM_* settings each question again, and show what changes")
    .option("--json", "print every turn and every difference as JSON")
    .addHelpText(
      "after",
      `
It calls no game server. A difference is a finding, not a failure, so the exit
code stays 0.

Examples:
  $ opuscoli eval replay data
  $ opuscoli eval replay data --model
  $ opuscoli demo --record game && opuscoli eval replay game --strategy classic
  $ opuscoli eval replay events.log --recipes recipes.json --seat 5 --json`,
    )
    .action(async (path, options) => (await import("../eval/replay.ts")).evalReplay(path, options));
}
