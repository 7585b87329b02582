import { availableParallelism } from "node:os";
import { range, sumBy } from "es-toolkit";
import { type CostSummary, summariseCosts } from "../../evals/faults/costs.ts";
import { simulateAll } from "../../evals/faults/pool.ts";
import type { Profile } from "../../evals/faults/schedule.ts";
import type { Job, Verdict } from "../../evals/faults/simulate.ts";
import { tabulate } from "../../evals/table.ts";
import { createLogger } from "../logger.ts";
import { createProgressBar, print } from "../terminal.ts";
import { percent } from "./format.ts";

export interface FaultFlags {
  readonly seeds: number;
  readonly from: number;
  readonly profile: Profile;
  readonly change?: readonly string[];
  readonly workers?: number;
  readonly log?: boolean;
  readonly json?: boolean;
}

/** In this thread, since a log can only be read one game at a time. */
async function* simulateWithLog(jobs: readonly Job[]): AsyncGenerator<Verdict> {
  const { simulate } = await import("../../evals/faults/simulate.ts");
  const log = await createLogger({ level: "debug" });
  for (const job of jobs) yield await simulate(job, log);
}

function costTable(costs: readonly CostSummary[]): string {
  const table = tabulate(
    ["Change", "Games", "Met", "Cost in its turn", "At worst", "Cost after", "After: less/same/more"],
    costs.map(({ kind, games, met, during, worstDuring, after, later }) => [
      kind,
      games,
      met,
      ...[during, worstDuring, after].map(percent),
      `${later.less}/${later.same}/${later.more}`,
    ]),
    ["left", "right", "right", "right", "right", "right", "right"],
  );
  return `${table}\nCosts are shares of the profit of a twin that was told the new rule.`;
}

export async function evalFaults(flags: FaultFlags): Promise<void> {
  const { seeds, from, profile, change: kinds, workers = availableParallelism(), log, json } = flags;
  const jobs = range(from, from + seeds).map((seed) => ({ seed, profile, kinds }));
  const bar = createProgressBar("{bar} {value} of {total} games");
  const verdicts: Verdict[] = [];
  // A bar would draw over the log.
  if (!log) bar.start(seeds, 0);
  for await (const verdict of log
    ? simulateWithLog(jobs)
    : simulateAll(jobs, { workers: Math.min(workers, seeds) })) {
    verdicts.push(verdict);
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
  const costs = summariseCosts(verdicts.flatMap(({ cost }) => cost ?? []));
  const failures = verdicts.filter(({ violations }) => violations.length > 0);
  const differing = verdicts.flatMap(({ seed, cost }) =>
    cost && [cost.during, cost.after].some(({ ours, twins }) => ours !== twins) ? { seed, ...cost } : [],
  );
  const share = ((100 * totals.served) / (totals.orders || 1)).toFixed(2);
  const lines = [
    ...failures.flatMap(({ seed, violations }) =>
      violations.map((violation) => `seed ${seed}: ${violation}`),
    ),
    ...(costs.length > 0 ? [costTable(costs)] : []),
    `${seeds - failures.length} of ${seeds} ${profile} games kept every promise.`,
    `Open in ${totals.turnsOpen} of ${totals.turns} turns; served ${totals.served} of ${totals.orders} orders in stock (${share}%).`,
  ];
  if (json) console.log(JSON.stringify({ profile, games: seeds, ...totals, costs, differing, failures }));
  else print(lines.join("\n"));
  if (failures.length > 0) process.exitCode = 1;
}
