import { groupBy, keyBy, median, sumBy } from "es-toolkit";
import type { MenuItem } from "../../game/tools.ts";
import type { PastBid } from "../../game/wire.ts";
import { turnRecord } from "../../memory/history.ts";
import type { StoredGame } from "../../tools/memory/archive.ts";

/** How one restaurant played a turn. A figure that the server did not show is null. */
export interface Play {
  readonly id: number;
  readonly name: string;
  readonly wasOpen: boolean;
  readonly dishes: number;
  readonly medianPrice: number | null;
  readonly orders: number | null;
  readonly units: number | null;
  readonly spent: number | null;
  readonly profit: number | null;
}

export interface Field {
  readonly turn: number;
  readonly plays: readonly Play[];
  readonly menus: ReadonlyMap<number, readonly MenuItem[]>;
}

/** Everyone's play in the last turn, up to `upTo`, whose service we saw. */
export function fieldOf({ tables, restaurantId }: StoredGame, upTo: number): Field | null {
  const snapshots = tables.intel_restaurant_snapshots;
  const turn = snapshots
    .find({ stage: "service", restaurantId }, { orderBy: "turnId" })
    .findLast(({ turnId }) => turnId <= upTo)?.turnId;
  if (turn === undefined) return null;

  const { restaurants, bids } = turnRecord(tables, restaurantId, turn);
  const seen = keyBy(snapshots.find({ turnId: turn }), (row) => `${row.stage}/${row.restaurantId}`);
  const filled = groupBy(
    bids.filter(({ status }) => status === "COMPLETED"),
    (bid) => bid.restaurantId,
  );
  const plays = restaurants.map(({ id, wasOpen, menu, orders }): Play => {
    const [opening, closing] = [seen[`opening/${id}`], seen[`closing/${id}`]];
    const total = (of: (bid: PastBid) => number): number | null =>
      bids.length > 0 ? sumBy(filled[id] ?? [], of) : null;
    return {
      id,
      name: seen[`service/${id}`]?.name ?? "",
      wasOpen,
      dishes: menu.length,
      medianPrice: menu.length > 0 ? median(menu.map(({ price }) => price)) : null,
      orders: orders?.length ?? null,
      units: total(({ quantity }) => quantity),
      spent: total(({ quantity, priceForEach }) => quantity * priceForEach),
      profit: opening && closing ? closing.balance - opening.balance : null,
    };
  });
  return { turn, plays, menus: new Map(restaurants.map(({ id, menu }) => [id, menu])) };
}
