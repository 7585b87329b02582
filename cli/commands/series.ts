import { type Command, Option } from "commander";
import { z } from "zod";
import { FAMILIES, FAMILY_GROUPS } from "../../evals/arena/world.ts";
import { parsedBy } from "../options.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  const fault = `Give a whole number from ${least} to ${most}`;
  return parsedBy(
    z.string().regex(/^\d+$/, fault).transform(Number).pipe(z.number().min(least, fault).max(most, fault)),
  );
}

export function rivalOption(): Option {
  return new Option(
    "--rival <names...>",
    "add rivals that react: copier, undercutter, cornerer, learner, a built-in strategy or a module's path",
  );
}

export function workersOption(): Option {
  return new Option(
    "--workers <count>",
    "threads to play on; the results are the same (default: one a core)",
  ).argParser(wholeNumber(1, 256));
}

/** The options of every command that plays a series of simulated games. */
export function withSeriesOptions(command: Command): Command {
  return command
    .option("--turns <count>", "turns in a game", wholeNumber(1, 500), 12)
    .option("--seed <number>", "the first game's seed; each next game adds 1", wholeNumber(0, 2 ** 32), 1)
    .addOption(
      new Option("--family <names...>", "the kinds of world, which take turns, or a group of them")
        .choices([...Object.keys(FAMILY_GROUPS), ...FAMILIES])
        .default(["fitted"], "fitted"),
    )
    .addOption(rivalOption())
    .option("--recipes <file>", "the recipes, as /recipes returns them (default: generated ones)")
    .addOption(
      new Option("--market <mode>", "which of the market's rules the strategies play")
        .choices(["off", "buying", "all"])
        .default("buying"),
    )
    .addOption(workersOption());
}
