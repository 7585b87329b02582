import { uniq } from "es-toolkit";
import { StandingOrders } from "../../game/standing-orders.ts";
import type { LoadStrategy } from "../../nodes/engine.ts";
import { ofType } from "../../nodes/messages.ts";
import { type Entry, only } from "./recording.ts";

/** The strategies that standing orders named during these entries, or as they began. */
export function swapsIn(entries: readonly Entry[]): string[] {
  const limits = only(entries, "tables")[0]?.chunks.findLast(({ table }) => table === "limits");
  const earlier = StandingOrders.safeParse(limits?.rows.at(-1)?.[limits.columns.indexOf("orders")]).data;
  const given = only(entries, "run").flatMap(({ events }) => ofType(events, "standing_orders"));
  return uniq([earlier, ...given.map(({ data }) => data.orders)].flatMap((orders) => orders?.strategy ?? []));
}

/** Loads them ahead, so that one which is not at hand stops the start, and no recorded time passes while one loads. */
export async function loadSwaps(specs: readonly string[], load: LoadStrategy): Promise<LoadStrategy> {
  const loaded = new Map(specs.map((spec) => [spec, load(spec)]));
  await Promise.all(loaded.values());
  return (spec) => loaded.get(spec) ?? load(spec);
}
