import { Command, Option } from "commander";
import { whole } from "../options.ts";

export function caseCommand(): Command {
  return new Command("case")
    .description("Turn a recorded customer, message or turn into a case that the gate runs")
    .argument("<path>", "our own recording, or the server's replies as any team saved them")
    .requiredOption("--turn <number>", "the turn; alone, it makes a case of the whole turn", whole(0, 1e9))
    .option("--customer <name>", "the order of this customer, or with these words")
    .option("--dish <name>", "the dish that was right, or none")
    .option("--intolerance <names...>", "the ingredients that the order rules out, or none")
    .addOption(
      new Option("--message <words>", "the message from this rival, or with these words").conflicts(
        "customer",
      ),
    )
    .addOption(
      new Option("--kind <kind>", "what the message was").choices([
        "sells",
        "buys",
        "alliance",
        "cartel",
        "hostile",
        "other",
      ]),
    )
    .option("--ingredient <name>", "what it offered or asked for")
    .option("--quantity <units>", "how many", whole(1, 1e9))
    .option("--total <price>", "the price of the whole lot", whole(0, 1e12))
    .option(
      "--game <number>",
      "after a reset: which game (default: the latest with that turn)",
      whole(1, 1e9),
    )
    .option("--recipes <file>", "for saved replies that lack them: a file with the reply to GET /recipes")
    .option("--to <folder>", "where the case goes (default: regressions)")
    .option("--json", "print the files, and how each does today, as JSON")
    .addHelpText(
      "after",
      `
What you do not label is taken from today's code.

Examples:
  $ opuscoli eval case data --turn 3 --customer Noor --dish "Zuppa Lunare"
  $ opuscoli eval case data --turn 3 --message decree --kind hostile
  $ opuscoli eval case data --turn 3`,
    )
    .action(async (path, options) => (await import("../eval/case.ts")).evalCase(path, options));
}
