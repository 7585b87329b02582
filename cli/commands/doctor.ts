import { Command } from "commander";

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("Check the settings, the server, the model and the database")
    .option("--json", "print the findings as JSON")
    .addHelpText(
      "after",
      `
It changes nothing and opens no event stream, so it is safe beside a running player.
The exit code is 1 if any check fails.

Examples:
  $ opuscoli doctor
  $ opuscoli doctor --json | jq '.checks[] | select(.status == "fail")'`,
    )
    .action(async (options) => (await import("../doctor/doctor.ts")).doctor(options));
}
