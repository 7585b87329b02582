import { Command } from "commander";

export function ordersCommand(): Command {
  return new Command("orders")
    .description("Score order reading on labelled cases")
    .argument(
      "[file]",
      "cases as JSONL, JSON or CSV, with text, dish, and optionally intolerances and menu (default: the model-labelled sample)",
    )
    .option(
      "--recipes <file>",
      "the recipes, as /recipes returns them (default: NAME-recipes.json beside the cases, or the arena's)",
    )
    .option("--model", "ask the model in the LLM_* settings about what the rules cannot read")
    .option("--json", "print the scores as JSON")
    .addHelpText(
      "after",
      `
Examples:
  $ opuscoli eval orders
  $ opuscoli eval orders cases.csv --recipes recipes.json --model --json`,
    )
    .action(async (file, options) => (await import("../eval/orders.ts")).evalOrders(file, options));
}
