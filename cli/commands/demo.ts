import { Command, Option } from "commander";
import { z } from "zod";
import { FAMILIES } from "../../evals/arena/world.ts";
import type { DemoFlags } from "../demo.ts";
import { parsedBy, whole } from "../options.ts";
import { rivalOption } from "./series.ts";

export function demoCommand(): Command {
  return new Command("demo")
    .description("Play a whole game on the embedded arena; needs no key, model or network")
    .option("--turns <count>", "turns to play", whole(1, 100_000), 5)
    .option("--speed <times>", "times real speed", parsedBy(z.coerce.number().min(0.01).max(200)), 60)
    .option("--seed <seed>", "the same seed gives the same crowd and rivals", "1")
    .option("--strategy <name>", "adaptive, classic, or the path of a module (default: STRATEGY)")
    .option("--recipes <file>", "a saved reply of GET /recipes, in place of the generated ones")
    .addOption(new Option("--world <family>", "draw a world from this family").choices(FAMILIES))
    .addOption(rivalOption())
    .option("--model", "use the model in LLM_BASE_URL or LLM_API_KEY, which the demo otherwise leaves alone")
    .addOption(
      new Option("--dashboard", "watch it in the dashboard, over 12 turns at 20 times real speed").implies({
        turns: 12,
        speed: 20,
      }),
    )
    .option("--port <number>", "the dashboard's port; 0 takes any that is free", whole(0, 65_535), 0)
    .option("--record <folder>", "keep the game's recording there, for `opuscoli eval replay`")
    .option("--json", "print the turns and the standings as JSON")
    .addHelpText(
      "after",
      `
Its memory is a temporary folder, so a real game's is never touched.

Examples:
  $ opuscoli demo
  $ opuscoli demo --dashboard
  $ opuscoli demo --strategy classic --world scarce --turns 3`,
    )
    .action(async (flags: DemoFlags) => (await import("../demo.ts")).demo(flags));
}
