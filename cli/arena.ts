import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChangeOptions } from "../evals/arena/changes/change.ts";
import { loadRecipes } from "../evals/arena/recipes/load.ts";
import { auditsOf, type Standing, standings } from "../evals/arena/rules/results.ts";
import type { ArenaOptions } from "../evals/arena/server/arena.ts";
import { type Faults, roughNight } from "../evals/arena/server/faults.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import type { Switches } from "../evals/arena/switches.ts";
import { drawWorld, type Family } from "../evals/arena/world.ts";
import { tabulate } from "../evals/table.ts";
import { PACKAGE_FOLDER } from "../tools/version.ts";
import { loadExtensions } from "./load-extensions.ts";
import { reactingRivals } from "./rivals.ts";
import { untilInterrupted } from "./signals.ts";
import { print } from "./terminal.ts";

/** Time for the players to read the last turn's results. */
const LAST_READS_MS = 5000;

export interface ArenaFlags extends Pick<ArenaOptions, "speed" | "turns" | "firstTurn" | "readsPerSecond"> {
  readonly seed: string;
  readonly seats: number;
  readonly port: number;
  readonly recipes?: string;
  readonly world?: Family;
  readonly rival?: readonly string[];
  readonly faults?: number;
  readonly fault?: Partial<Faults>;
  readonly switch?: Partial<Switches>;
  readonly change?: readonly ChangeOptions[];
  readonly now?: boolean;
  readonly json?: boolean;
}

export function standingsTable(rows: readonly Standing[]): string {
  return tabulate(
    ["#", "Restaurant", "Balance", "Profit", "Reputation"],
    rows.map(({ place, name, balance, profit, reputation }) => [
      place,
      name,
      balance.toLocaleString("en"),
      profit.toLocaleString("en"),
      reputation,
    ]),
    ["right", "left", "right", "right", "right"],
  );
}

export async function runArena(flags: ArenaFlags): Promise<void> {
  const arena = await serveArena({
    ...flags,
    seats: Array.from({ length: flags.seats }, (_, index) => index + 1),
    recipes: flags.recipes === undefined ? undefined : loadRecipes(flags.recipes),
    world: flags.world && drawWorld(flags.world, flags.seed),
    faults: { ...roughNight(flags.faults ?? 0), ...flags.fault },
    switches: flags.switch,
    ...(await reactingRivals(flags.rival)),
    extensions: await loadExtensions(),
    changes: flags.change,
    start: flags.now ? "now" : "connected",
  });
  const interrupted = once(untilInterrupted(), "abort");
  const seats = arena.seats.map(({ id, key }) => ({
    GAME_URL: arena.url,
    GAME_API_KEY: key,
    RESTAURANT_ID: id,
    GAME_READS_PER_SECOND: arena.readsPerSecond,
  }));
  const asSettings = (seat: object): string =>
    Object.entries(seat)
      .map(([name, value]) => `${name}=${value}\n`)
      .join("");
  console.log(flags.json ? JSON.stringify({ seats }) : seats.map(asSettings).join("\n"));
  if (!flags.json)
    print(`To write a bot of your own, read ${join(PACKAGE_FOLDER, "docs", "protocol.md")}`, process.stderr);
  if (!flags.json && !flags.now) console.error("The game starts when every seat has connected.");

  await Promise.race([interrupted, arena.finished.then(() => sleep(LAST_READS_MS, 0, { ref: false }))]);
  await arena.close();
  const results = {
    standings: standings(arena.game),
    changes: arena.game.state.changes,
    audits: Object.fromEntries(arena.seats.map(({ id }) => [id, auditsOf(arena.game, id)])),
  };
  console.log(flags.json ? JSON.stringify(results) : standingsTable(results.standings));
}
