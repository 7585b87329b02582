import { Command, Option } from "commander";
import type { FaultFlags } from "../eval-faults.ts";
import { whole } from "../options.ts";

export function faultsCommand(): Command {
  return new Command("faults")
    .description("Play the real graph under random faults and crashes, on a virtual clock")
    .option("--seeds <count>", "games to play, of three turns each", whole(1, 1_000_000), 24)
    .option("--from <seed>", "the first seed", whole(0, 2 ** 31), 1)
    .addOption(
      new Option(
        "--profile <name>",
        "target: 5% of calls fail, with a dropped stream a turn and two kills; wild: everything",
      )
        .choices(["target", "wild"])
        .default("wild"),
    )
    .option("--log", "print the player's log, to see why a seed fails")
    .option("--json", "print the totals and the failures as JSON")
    .addHelpText(
      "after",
      `
The exit code is 1 if any game had a wrong, unsafe or doubled plate, a forbidden call, or books that
disagree with the arena's.

Examples:
  $ opuscoli eval faults --seeds 1000
  $ opuscoli eval faults --from 417 --seeds 1 --log`,
    )
    .action(async (flags: FaultFlags) => (await import("../eval-faults.ts")).evalFaults(flags));
}
