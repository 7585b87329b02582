import { Command, Option } from "commander";
import { z } from "zod";
import { ACCESS } from "../../tools/memory/access.ts";
import { parsedBy } from "../options.ts";

const GAME = "It must be a game's number, such as 1";

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("Serve the memory in OPUSCOLI_DATA_DIR to an MCP client, on stdio")
    .addOption(new Option("--role <role>", "offer only this role's tools").choices(Object.keys(ACCESS)))
    .option("--write", "also offer the tools that write")
    .option(
      "--game <number>",
      "the game to serve (default: the latest, at each call)",
      parsedBy(z.coerce.number(GAME).int(GAME).positive(GAME)),
    )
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
