import { Command, Option } from "commander";
import { ACCESS } from "../../tools/memory/access.ts";
import { whole } from "../options.ts";

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("Serve the memory in OPUSCOLI_DATA_DIR to an MCP client, on stdio")
    .addOption(new Option("--role <role>", "offer only this role's tools").choices(Object.keys(ACCESS)))
    .option("--write", "also offer the tools that write")
    .option("--game <number>", "the game to serve (default: the latest, at each call)", whole(1, 1_000_000))
    .addHelpText(
      "after",
      `
An MCP client starts this command; it is safe beside a running player.

Examples:
  $ OPUSCOLI_DATA_DIR=/srv/opuscoli opuscoli mcp
  $ opuscoli mcp --game 2
  $ opuscoli mcp --role evaluator --write`,
    )
    .action(async (options) => (await import("../mcp.ts")).serveMemory(options));
}
