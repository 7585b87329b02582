import { Command } from "commander";
import { z } from "zod";
import { parsedBy } from "../options.ts";

const PORT = "It must be a whole number from 0 to 65535";

export function dashboardCommand(): Command {
  return new Command("dashboard")
    .description("Serve a live, read-only page over the memory in OPUSCOLI_DATA_DIR")
    .option(
      "--port <number>",
      "the port on 127.0.0.1; 0 takes any that is free",
      parsedBy(z.coerce.number(PORT).int(PORT).min(0, PORT).max(65_535, PORT)),
      4114,
    )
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
