import type { GameMemory } from "../../memory/memory.ts";

/** Rivals' names by id, from the latest snapshots. */
export function rivalNames({ tables, liveState }: GameMemory): Map<number, string> {
  const latest = { orderBy: "turnId", descending: true, limit: 3 * (liveState.rivals.length + 1) } as const;
  return new Map(
    tables.intel_restaurant_snapshots.find({}, latest).map((row) => [row.restaurantId, row.name]),
  );
}
