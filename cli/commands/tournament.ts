import { Command, Option } from "commander";
import { z } from "zod";
import { FAMILIES } from "../../evals/arena/world.ts";
import { parsedBy } from "../options.ts";

const wholeNumber = (least: number, most: number): ((text: string) => number) => {
  const fault = `Give a whole number from ${least} to ${most}`;
  return parsedBy(
    z.string().regex(/^\d+$/, fault).transform(Number).pipe(z.number().min(least, fault).max(most, fault)),
  );
};

export function tournamentCommand(): Command {
  return new Command("tournament")
    .description("Compare strategies over many simulated games, in the same seat on the same seeds")
    .option("--games <count>", "how many games; the families take turns", wholeNumber(1, 10_000), 40)
    .option("--turns <count>", "turns in a game", wholeNumber(1, 500), 12)
    .option("--seed <number>", "the first game's seed; each next game adds 1", wholeNumber(0, 2 ** 32), 1)
    .addOption(new Option("--family <names...>", "the kinds of world (default: all)").choices(FAMILIES))
    .option("--recipes <file>", "the recipes, as /recipes returns them (default: generated ones)")
    .option("--strategy <files...>", "modules with strategies of your own, to enter as well")
    .addOption(
      new Option("--market <mode>", "which of the market's rules the strategies play")
        .choices(["off", "buying", "all"])
        .default("buying"),
    )
    .option("--json", "print the summary and every game as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval tournament --games 100 --recipes recipes.json
  $ opuscoli eval tournament --strategy examples/flat-price.mjs --family recorded thrifty --games 10
  $ opuscoli eval tournament --family traders --games 20 --market off --json`,
    )
    .action(async (options) => (await import("../eval-tournament.ts")).evalTournament(options));
}
