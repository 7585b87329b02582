import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { range } from "es-toolkit";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";
import { serveArena } from "../arena/server/serve.ts";
import { playVirtualGame } from "../virtual/game.ts";
import { CLI } from "./heat.ts";
import { printTable } from "./report.ts";

/** Times each command that ends by itself, start-up included, on a small input and a large one. */
export async function benchCommands({ seed, recipes = generateRecipes() }: ArenaOptions): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "opuscoli-bench-"));
  writeFileSync(join(cwd, "recipes.json"), JSON.stringify(recipes));
  for (const count of [100, 100_000]) {
    const cases = range(count).map((index) => {
      const { name, ingredients } = recipes[index % recipes.length] ?? { ingredients: {} };
      const text =
        index % 2
          ? `Could I have the ${name}?`
          : `I want something with ${Object.keys(ingredients).join(", ")}`;
      return JSON.stringify({ text, dish: name });
    });
    writeFileSync(join(cwd, `${count}-orders.jsonl`), cases.join("\n"));
  }
  for (const turns of [1, 12]) {
    const recording = { folder: join(cwd, `${turns}-turns`), maxBytes: 2 ** 28, secrets: [] };
    await playVirtualGame({
      strategy: adaptive,
      arena: { seed, recipes, turns },
      rig: (built) => ({ ...built, recording }),
    });
  }

  const arena = await serveArena();
  const env = { GAME_URL: arena.url, GAME_API_KEY: arena.seats[0]?.key, RESTAURANT_ID: "1" };
  const rows = [];
  for (const command of [
    "--help",
    "doctor",
    "demo",
    "eval orders 100-orders.jsonl --recipes recipes.json",
    "eval orders 100000-orders.jsonl --recipes recipes.json",
    "eval replay 1-turns",
    "eval replay 12-turns",
    "eval tournament --games 2 --recipes recipes.json",
    "eval tournament --games 100 --recipes recipes.json",
    "eval faults --seeds 1",
  ]) {
    const startedAt = performance.now();
    await promisify(execFile)(process.execPath, [CLI, ...command.split(" ")], { cwd, env });
    rows.push([command, ((performance.now() - startedAt) / 1000).toFixed(2)]);
  }
  await arena.close();
  rmSync(cwd, { recursive: true });
  printTable("Commands, one run each", ["opuscoli", "Seconds"], rows);
}
