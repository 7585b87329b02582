import { Command } from "commander";

export function gateCommand(): Command {
  return new Command("gate")
    .description("Run every check that needs no model, and exit with 1 on a regression")
    .argument("[folder]", "your own cases, from `eval case` (default: regressions)")
    .option("--renew", "accept today's prompts, and today's decisions in recorded turns")
    .option("--json", "print every check and every failure as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval gate
  $ opuscoli eval gate --renew    after a change that you meant`,
    )
    .action(async (folder, options) => (await import("../eval/gate.ts")).evalGate(folder, options));
}
