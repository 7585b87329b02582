import { Command } from "commander";
import type { SetFlags } from "../set/set.ts";

export function setCommand(): Command {
  return new Command("set")
    .description("Give the player in OPUSCOLI_DATA_DIR a standing order, or list them")
    .argument("[name]", "max-price, reserve, ban, block, bidding or strategy")
    .argument("[value...]", "its value; `off` lifts it")
    .option("--lift", "lift this order, or only the ban or block that is named")
    .option("--json", "print the orders and the learned limits as JSON")
    .addHelpText(
      "after",
      `
A running player takes an order up at its next decision, and keeps it over a restart and a new game.

Examples:
  $ opuscoli set                              list the orders, and the limits learned from the server
  $ opuscoli set max-price 400                list no dish above 400
  $ opuscoli set reserve 5000                 spend nothing that takes the balance below 5,000
  $ opuscoli set ban Sale Temporale           neither buy it nor list a dish that needs it
  $ opuscoli set block 7                      neither write to nor trade with this rival (an id or a name)
  $ opuscoli set bidding off                  place no bids, until "set bidding on"
  $ opuscoli set strategy classic             or a module's path
  $ opuscoli set max-price off                lift an order
  $ opuscoli set --lift ban Sale Temporale    lift one ban`,
    )
    .action(async (name: string | undefined, words: string[], flags: SetFlags) =>
      (await import("../set/set.ts")).setOrder(name, words.join(" ").trim(), flags),
    );
}
