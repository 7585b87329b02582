import { statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { checkpointsPath, memoryPath } from "../../memory/database.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";
import { runHeat } from "./heat.ts";
import { HEAT_HEAD, heatRow, printTable, spread } from "./report.ts";
import type { Lap } from "./stopwatch.ts";

const STRETCHES = 5;

/** A long game, to see that nothing grows with it but the history on disk. */
export async function benchSoak({ turns = 200, speed = 150, ...options }: ArenaOptions): Promise<void> {
  const stretch = Math.ceil(turns / STRETCHES);
  const samples: { upTo: number; sizes: string[] }[] = [];
  const megabytes = (path: string): string => (statSync(path).size / 2 ** 20).toFixed(1);

  const heat = await runHeat("opuscoli", { ...options, turns, speed }, async ({ arena, dataDir, usage }) => {
    for (let upTo = stretch; upTo < turns + stretch; upTo += stretch) {
      while (arena.game.state.turn <= upTo && !arena.game.state.isOver) await delay(100);
      const { nowMb } = await usage();
      samples.push({
        upTo,
        sizes: [nowMb.toFixed(0), megabytes(checkpointsPath(dataDir)), megabytes(memoryPath(dataDir))],
      });
    }
  });

  const rows = samples.map(({ upTo, sizes }) => {
    const within = (laps: Lap[]): string =>
      spread(laps.filter(({ turn }) => turn > upTo - stretch && turn <= upTo));
    return [
      `${upTo - stretch + 1} to ${Math.min(upTo, turns)}`,
      ...Object.values(heat.laps).map(within),
      ...sizes,
    ];
  });
  const head = ["Turns", ...HEAT_HEAD.slice(1, 4), "Process MB", "Checkpoints MB", "Tables MB"];
  printTable(`A soak of ${turns} turns at ${speed} times real speed, in ms (median / p99)`, head, rows);
  printTable("The whole soak", HEAT_HEAD, [heatRow("opuscoli", heat)]);
}
