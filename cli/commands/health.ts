import { Command } from "commander";

export function healthCommand(): Command {
  return new Command("health")
    .description("Check that the player in OPUSCOLI_DATA_DIR is running and not stuck")
    .option("--json", "print the finding as JSON")
    .addHelpText(
      "after",
      `
It reads one small file, and calls no server. The exit code is 1 if no player
runs, if it has been silent for 20 s, or if it has made no progress for 2 min.

Examples:
  $ opuscoli health
  $ OPUSCOLI_DATA_DIR=/var/lib/opuscoli opuscoli health --json`,
    )
    .action(async (options) => (await import("../health.ts")).health(options));
}
