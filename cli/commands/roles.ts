import { Command, Option } from "commander";

export function rolesCommand(): Command {
  return new Command("roles")
    .description("Score the roles that use a model on labelled cases, and judge a changed prompt")
    .argument("[folder]", "your own cases, to add to the model-labelled ones (default: regressions)")
    .addOption(new Option("--role <name>", "only this role").choices(["maitre", "pr", "evaluator", "patron"]))
    .option("--model", "ask the model in the LLM_* settings, wherever play would")
    .option("--json", "print every miss as JSON")
    .addHelpText(
      "after",
      `
With --model, a role whose prompt has changed is also asked with the accepted
one, and gets a verdict: better, worse or unclear.

Examples:
  $ opuscoli eval roles
  $ opuscoli eval roles --role maitre --model`,
    )
    .action(async (folder, options) => (await import("../eval/roles.ts")).evalRoles(folder, options));
}
