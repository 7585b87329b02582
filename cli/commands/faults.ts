import { Command, Option } from "commander";
import { CHANGE_KINDS } from "../../evals/arena/changes/kinds.ts";
import type { FaultFlags } from "../eval/faults.ts";
import { whole } from "../options.ts";

export function faultsCommand(): Command {
  return new Command("faults")
    .description("Play the real graph under random faults and crashes, on a virtual clock")
    .option(
      "--seeds <count>",
      "games to play, of three turns each, or six for books",
      whole(1, 1_000_000),
      24,
    )
    .option("--from <seed>", "the first seed", whole(0, 2 ** 31), 1)
    .addOption(
      new Option(
        "--profile <name>",
        "target: 5% of calls fail, with a dropped stream a turn and two kills; wild: everything; changes: one change, against a twin that is told of it; books: long outages, late starts, new games and fees",
      )
        .choices(["target", "wild", "changes", "books"])
        .default("wild"),
    )
    .addOption(
      new Option("--change <kind...>", "strike one of these changes in each game").choices(
        Object.keys(CHANGE_KINDS),
      ),
    )
    .option("--workers <count>", "games played at once (default: one for each core)", whole(1, 256))
    .option("--log", "print the player's log, to see why a seed fails")
    .option("--json", "print the totals, the failures and the games that differ from their twins as JSON")
    .addHelpText(
      "after",
      `
The exit code is 1 if any game had a wrong, unsafe or doubled plate, a forbidden
call, or books that disagree with the arena's, or if a change cost over a fifth
of a turn or was not logged once.

Examples:
  $ opuscoli eval faults --seeds 1000
  $ opuscoli eval faults --profile changes --seeds 300
  $ opuscoli eval faults --from 417 --seeds 1 --log`,
    )
    .action(async (flags: FaultFlags) => (await import("../eval/faults.ts")).evalFaults(flags));
}
