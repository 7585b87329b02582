import { READS_PER_SECOND } from "../../game/rules.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";
import { STEADY_WORLD, type World } from "../arena/world.ts";
import { runHeat } from "./heat.ts";
import { HEAT_HEAD, heatRow, printTable } from "./report.ts";

function crowded(times: number): World {
  const { demand } = STEADY_WORLD;
  return { ...STEADY_WORLD, demand: { ...demand, crowd: demand.crowd * times } };
}

export async function benchService(options: ArenaOptions): Promise<void> {
  const rows = [];
  for (const times of [1, 10]) {
    for (const program of ["bare loop", "opuscoli"] as const) {
      const heat = await runHeat(program, { turns: 4, speed: 20, ...options, world: crowded(times) });
      rows.push(heatRow(`${program}, crowd × ${times}`, heat));
    }
  }
  printTable("Service on loopback, in ms (median / p99)", HEAT_HEAD, rows);
}

/** Real speed and the real limit on reads; only the phases around service are cut short. */
export async function benchReadLimit(options: ArenaOptions): Promise<void> {
  const heat = await runHeat("opuscoli", {
    turns: 1,
    ...options,
    speed: 1,
    readsPerSecond: READS_PER_SECOND,
    switches: { mealsLagMs: 300 },
    phaseMs: { speaking: 3000, closed_bid: 3000, waiting: 3000, serving: 90_000, stopped: 3000 },
    world: crowded(3),
  });
  printTable("At five reads a second, with /meals 300 ms late, in ms (median / p99)", HEAT_HEAD, [
    heatRow("opuscoli", heat),
  ]);
}
