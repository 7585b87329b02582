import { isEqual } from "es-toolkit";
import { isLive, type MarketEntry } from "../game/wire.ts";
import type { Tables } from "./tables/tables.ts";

/** The real list held 4,305 entries after 82 turns. Past this many, the oldest ended ones are only in the table. */
export const MAX_ENTRIES_HELD = 5000;

/** The market's list, as last read. */
export interface Market {
  readonly entries: ReadonlyMap<number, MarketEntry>;
  /** When the last read began; 0 before the first. */
  readAt: number;
  /** The list may have changed since: an entry was announced, or one of ours did not behave as expected. */
  isStale: boolean;
  /** An ended entry never changes, so only a new or a live one is worth validating. */
  isWanted(id: number): boolean;
  /** Takes in the wanted entries of a read, and returns those that are new. */
  merge(read: readonly MarketEntry[], turnId: number): MarketEntry[];
}

export function loadMarket(tables: Tables): Market {
  const stored = tables.intel_market_entries
    .find({}, { orderBy: "entryId", descending: true, limit: MAX_ENTRIES_HELD })
    .map(({ entryId, restaurantId, turnId: _, ...lot }) => ({
      id: entryId,
      createdByRestaurantId: restaurantId,
      ...lot,
    }));
  const entries = new Map<number, MarketEntry>(stored.map((entry) => [entry.id, entry]));
  let forgottenUpTo = stored.length < MAX_ENTRIES_HELD ? -Infinity : (stored.at(-1)?.id ?? 0);

  function forgetOldest(): void {
    if (entries.size <= MAX_ENTRIES_HELD) return;
    const ended = [...entries.values()].filter((entry) => !isLive(entry)).sort((a, b) => a.id - b.id);
    for (const { id } of ended.slice(0, entries.size - MAX_ENTRIES_HELD)) {
      entries.delete(id);
      forgottenUpTo = Math.max(forgottenUpTo, id);
    }
  }

  return {
    entries,
    readAt: 0,
    isStale: true,
    isWanted(id) {
      const known = entries.get(id);
      return known ? isLive(known) : id > forgottenUpTo;
    },
    merge(read, turnId) {
      const listed = new Set(read.map(({ id }) => id));
      const gone = [...entries.values()]
        .filter((entry) => isLive(entry) && !listed.has(entry.id))
        .map((entry) => ({ ...entry, status: "cancelled" }));
      const added = read.filter(({ id }) => !entries.has(id));
      const changed = [...read, ...gone].filter((entry) => !isEqual(entry, entries.get(entry.id)));
      for (const entry of changed) entries.set(entry.id, entry);
      tables.intel_market_entries.putAll(
        changed.map(({ id, createdByRestaurantId, ...lot }) => ({
          entryId: id,
          turnId,
          restaurantId: createdByRestaurantId,
          ...lot,
        })),
      );
      forgetOldest();
      return added;
    },
  };
}
