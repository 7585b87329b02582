import { SingleBar } from "cli-progress";
import { range, sumBy } from "es-toolkit";
import type { Profile } from "../evals/faults/schedule.ts";
import { simulate, type Verdict } from "../evals/faults/simulate.ts";
import { createLogger } from "./logger.ts";

export interface FaultFlags {
  readonly seeds: number;
  readonly from: number;
  readonly profile: Profile;
  readonly log?: boolean;
  readonly json?: boolean;
}

export async function evalFaults({ seeds, from, profile, log, json }: FaultFlags): Promise<void> {
  const logger = await createLogger({ level: log ? "debug" : "silent" });
  const bar = new SingleBar({ format: "{bar} {value} of {total} games", clearOnComplete: true });
  const verdicts: Verdict[] = [];
  bar.start(seeds, 0);
  for (const seed of range(from, from + seeds)) {
    verdicts.push(await simulate(seed, profile, logger));
    bar.increment();
  }
  bar.stop();

  const total = (field: "turns" | "turnsOpen" | "orders" | "served"): number =>
    sumBy(verdicts, (verdict) => verdict[field]);
  const totals = {
    turns: total("turns"),
    turnsOpen: total("turnsOpen"),
    orders: total("orders"),
    served: total("served"),
  };
  const failures = verdicts.filter(({ violations }) => violations.length > 0);
  const share = ((100 * totals.served) / (totals.orders || 1)).toFixed(2);
  const lines = [
    ...failures.flatMap(({ seed, violations }) =>
      violations.map((violation) => `seed ${seed}: ${violation}`),
    ),
    `${seeds - failures.length} of ${seeds} ${profile} games kept every promise.`,
    `Open in ${totals.turnsOpen} of ${totals.turns} turns; served ${totals.served} of ${totals.orders} orders in stock (${share}%).`,
  ];
  console.log(json ? JSON.stringify({ profile, games: seeds, ...totals, failures }) : lines.join("\n"));
  if (failures.length > 0) process.exitCode = 1;
}
