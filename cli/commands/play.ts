import { Command } from "commander";
import { HttpUrl, parsedBy } from "../options.ts";

export function playCommand(): Command {
  return new Command("play")
    .description("Play on the server in GAME_URL until stopped")
    .option("--via <url>", "run the graph on this LangGraph server, to watch it in Studio", parsedBy(HttpUrl))
    .option("--approve-bids", "with --via: bid only what a person approves in Studio")
    .addHelpText(
      "after",
      `
Settings come from the environment or from .env; .env.example lists them.

Examples:
  $ GAME_URL=http://127.0.0.1:8080 GAME_API_KEY=... RESTAURANT_ID=14 opuscoli play
  $ STRATEGY=classic opuscoli play 2> log.jsonl
  $ opuscoli play --via http://127.0.0.1:2024    # beside "npm run dev", with the same settings`,
    )
    .action(async (options) => (await import("../play.ts")).play(options));
}
