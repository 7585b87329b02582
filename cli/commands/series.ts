import { type Command, Option } from "commander";
import { FAMILIES, FAMILY_GROUPS } from "../../evals/arena/world.ts";
import { whole } from "../options.ts";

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
  ).argParser(whole(1, 256));
}

/** The options of every command that plays a series of simulated games. */
export function withSeriesOptions(command: Command): Command {
  return command
    .option("--turns <count>", "turns in a game", whole(1, 500), 12)
    .option("--seed <number>", "the first game's seed; each next game adds 1", whole(0, 2 ** 32), 1)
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
