import { Command } from "commander";

export function playCommand(): Command {
  return new Command("play")
    .description("Play on the server in GAME_URL until stopped")
    .addHelpText(
      "after",
      `
Settings come from the environment or from .env; .env.example lists them.

Examples:
  $ GAME_URL=http://127.0.0.1:8080 GAME_API_KEY=... RESTAURANT_ID=14 opuscoli play
  $ STRATEGY=classic opuscoli play 2> log.jsonl`,
    )
    .action(async () => (await import("../play.ts")).play());
}
