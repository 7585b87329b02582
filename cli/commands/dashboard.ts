import { Command } from "commander";
import { whole } from "../options.ts";

export function dashboardCommand(): Command {
  return new Command("dashboard")
    .description("Serve a live, read-only page over the memory in OPUSCOLI_DATA_DIR")
    .option("--port <number>", "the port on 127.0.0.1; 0 takes any that is free", whole(0, 65_535), 4114)
    .addHelpText(
      "after",
      `
Run it beside \`opuscoli play\`, before or after the game starts.

Examples:
  $ opuscoli dashboard
  $ OPUSCOLI_DATA_DIR=/srv/opuscoli opuscoli dashboard --port 8000`,
    )
    .action(async (options) => (await import("../dashboard.ts")).dashboard(options));
}
