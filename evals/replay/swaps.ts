import { uniq } from "es-toolkit";
import { StandingOrders } from "../../game/standing-orders.ts";
import type { LoadStrategy } from "../../nodes/engine.ts";
import { ofType } from "../../nodes/messages.ts";
import { only, type Stretch } from "./recording.ts";

/** The strategies that standing orders named during a stretch, or before it. */
function swapsIn({ entries }: Stretch): string[] {
  const earlier = (only(entries, "tables")[0]?.chunks ?? [])
    .filter(({ table }) => table === "limits")
    .map(({ columns, rows }) => StandingOrders.safeParse(rows.at(-1)?.[columns.indexOf("orders")]).data);
  const given = only(entries, "run").flatMap(({ events }) => ofType(events, "standing_orders"));
  return uniq(
    [...earlier, ...given.map(({ data }) => data.orders)].flatMap((orders) => orders?.strategy ?? []),
  );
}

/** Loads them ahead, so that no recorded time passes while one loads. */
export async function loadSwaps(stretch: Stretch, load: LoadStrategy): Promise<LoadStrategy> {
  const loaded = new Map(swapsIn(stretch).map((spec) => [spec, load(spec)]));
  await Promise.all(loaded.values());
  return (spec) => loaded.get(spec) ?? load(spec);
}
