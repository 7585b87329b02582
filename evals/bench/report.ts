import { sumBy } from "es-toolkit";
import { quantile } from "simple-statistics";
import { tabulate } from "../table.ts";
import type { Heat } from "./heat.ts";
import type { Lap } from "./stopwatch.ts";

export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  console.log(`\n${title}\n${tabulate(head, rows)}`);
}

/** The median and the 99th percentile. */
export function spread(laps: readonly Lap[]): string {
  if (laps.length === 0) return "none";
  const times = laps.map(({ ms }) => ms);
  return [0.5, 0.99].map((share) => quantile(times, share).toFixed(1)).join(" / ");
}

export const HEAT_HEAD = [
  "",
  "Order to prepare",
  "Ready to serve",
  "Phase to bid",
  "Start-up",
  "Peak MB",
  "Served",
  "429s",
];

export function heatRow(name: string, { laps, audits, startUpMs, peakMb }: Heat): (string | number)[] {
  const total = (field: "served" | "ordersInStock" | "rateLimited"): number =>
    sumBy(audits, (audit) => audit[field]);
  return [
    name,
    spread(laps.prepare_dish),
    spread(laps.serve_dish),
    spread(laps.closed_bid),
    Math.round(startUpMs),
    Math.round(peakMb),
    `${total("served")} of ${total("ordersInStock")}`,
    total("rateLimited"),
  ];
}
