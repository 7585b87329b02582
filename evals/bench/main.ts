import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { loadRecipes } from "../arena/recipes/load.ts";
import { benchCommands } from "./commands.ts";
import { benchReadLimit, benchService } from "./service.ts";
import { benchSoak } from "./soak.ts";

const BENCHES = { service: benchService, limit: benchReadLimit, commands: benchCommands, soak: benchSoak };
type Name = keyof typeof BENCHES;

await new Command("npm run bench --")
  .description("Time the built player against an arena in another process")
  .addArgument(
    new Argument("[benches...]").choices(Object.keys(BENCHES)).default(["service", "limit", "commands"]),
  )
  .option("--turns <count>", "turns in each game", Number)
  .option("--speed <times>", "times real speed", Number)
  .option("--seed <seed>", "the arena's seed")
  .option("--recipes <file>", "a saved reply of GET /recipes", loadRecipes)
  .action(async (names: Name[], options) => {
    console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
    for (const name of names) await BENCHES[name](options);
  })
  .parseAsync();
