import { Command } from "commander";
import { VERSION } from "../tools/version.ts";
import { arenaCommand } from "./commands/arena.ts";
import { caseCommand } from "./commands/case.ts";
import { compareCommand } from "./commands/compare.ts";
import { dashboardCommand } from "./commands/dashboard.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { explainCommand } from "./commands/explain.ts";
import { faultsCommand } from "./commands/faults.ts";
import { forecastCommand } from "./commands/forecast.ts";
import { gateCommand } from "./commands/gate.ts";
import { healthCommand } from "./commands/health.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { ordersCommand } from "./commands/orders.ts";
import { playCommand } from "./commands/play.ts";
import { replayCommand } from "./commands/replay.ts";
import { repeatCommand, resultsCommand } from "./commands/results.ts";
import { rolesCommand } from "./commands/roles.ts";
import { setCommand } from "./commands/set.ts";
import { tournamentCommand } from "./commands/tournament.ts";

import { tuneCommand } from "./commands/tune.ts";
import { wrap } from "./terminal.ts";

/** Commander wraps its own part of the help, but not what a command adds. */
function fitToTerminal(command: Command): Command {
  for (const subcommand of command.commands) fitToTerminal(subcommand);
  return command.configureOutput({
    writeOut: (text) => process.stdout.write(wrap(text, process.stdout.columns)),
    writeErr: (text) => process.stderr.write(wrap(text, process.stderr.columns)),
  });
}

/** Each file in `commands/` declares one command, and loads the code behind it only when it runs. */
export function createProgram(): Command {
  const program = new Command("opuscoli").description("An autonomous restaurant brigade for Hackapizza 2.0");
  program.version(VERSION).addHelpText(
    "after",
    `
Examples:
  $ opuscoli demo --dashboard    watch a practice game; needs no set-up
  $ opuscoli doctor              check your settings
  $ opuscoli play                play on the server in GAME_URL`,
  );
  program.addCommand(demoCommand());
  program.addCommand(playCommand());
  program.addCommand(setCommand());
  program.addCommand(arenaCommand());
  program.addCommand(dashboardCommand());
  program.addCommand(explainCommand());
  program.addCommand(doctorCommand());
  program.addCommand(healthCommand());
  program.addCommand(mcpCommand());
  const evals = new Command("eval").description("Judge a change offline");
  evals.addCommand(compareCommand());
  evals.addCommand(tuneCommand());
  evals.addCommand(forecastCommand());
  evals.addCommand(ordersCommand());
  evals.addCommand(rolesCommand());
  evals.addCommand(replayCommand());
  evals.addCommand(caseCommand());
  evals.addCommand(gateCommand());
  evals.addCommand(tournamentCommand());
  evals.addCommand(faultsCommand());
  evals.addCommand(resultsCommand());
  evals.addCommand(repeatCommand());
  return fitToTerminal(program.addCommand(evals));
}
