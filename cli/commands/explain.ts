import { Command } from "commander";
import { z } from "zod";
import { parsedBy, whole } from "../options.ts";

const name = parsedBy(z.string().trim().min(1, "Give a name, or a part of one"));

export function explainCommand(): Command {
  return new Command("explain")
    .description("Say what happened and why, from the memory in OPUSCOLI_DATA_DIR")
    .option(
      "--turn <number>",
      "its plan, what happened, and what each loss cost",
      whole(0, Number.MAX_SAFE_INTEGER),
    )
    .option("--customer <name>", "their words, how they were read, and each call with its reply", name)
    .option("--ingredient <name>", "why that quantity and bid", name)
    .option("--game <number>", "the game (default: the latest)", whole(1, 1_000_000))
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `
With no option it reports on the game. A part of a name is enough. It is safe beside a running player.

Examples:
  $ opuscoli explain
  $ opuscoli explain --turn 7
  $ opuscoli explain --turn 7 --customer "Wren Faro"
  $ opuscoli explain --turn 7 --ingredient "Sale Temporale" --json`,
    )
    .action(async (options) => (await import("../explain.ts")).printExplanation(options));
}
