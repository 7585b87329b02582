import { Command } from "commander";
import { whole } from "../options.ts";
import { workersOption } from "./series.ts";

const resultNumber = whole(1, 2 ** 32);

export function resultsCommand(): Command {
  return new Command("results")
    .description("List the kept results of compare, tune and tournament, or show one")
    .argument("[number]", "the result to show", resultNumber)
    .option("--json", "print JSON, with each result's settings and code version")
    .addHelpText("after", "\nExamples:\n  $ opuscoli eval results\n  $ opuscoli eval results 3 --json")
    .action(async (id, options) => (await import("../eval/results.ts")).evalResults(id, options));
}

export function repeatCommand(): Command {
  return new Command("repeat")
    .description("Run a kept result again, with the same seeds and settings, and say whether it still holds")
    .argument("<number>", "the result, as eval results lists it", resultNumber)
    .addOption(workersOption())
    .option("--json", "print the new result as JSON")
    .addHelpText("after", "\nExample:\n  $ opuscoli eval repeat 3")
    .action(async (id, options) => (await import("../eval/results.ts")).evalRepeat(id, options));
}
