import type { TurnRecord } from "../strategy.ts";

/** When nobody seems to have stayed open, the server has reset the flags, and they say nothing. */
function withoutReset(record: TurnRecord): TurnRecord {
  if (record.restaurants.some(({ stayedOpen }) => stayedOpen)) return record;
  return { ...record, restaurants: record.restaurants.map((one) => ({ ...one, stayedOpen: one.wasOpen })) };
}

/** When no rival seems to have earned anything, their balances are not telling. */
function withoutMuteBalances(record: TurnRecord): TurnRecord {
  const { restaurants, ourId } = record;
  if (restaurants.some(({ id, revenue }) => id !== ourId && (revenue ?? 0) > 0)) return record;
  return {
    ...record,
    restaurants: restaurants.map((one) => (one.id === ourId ? one : { ...one, revenue: null })),
  };
}

/** A turn without the readings that cannot be taken at their word. */
export function trusted(record: TurnRecord): TurnRecord {
  return withoutMuteBalances(withoutReset(record));
}
