import type { Tables } from "./tables/tables.ts";
import type { Deal } from "./tables/trading.ts";

/** A broken promise counts for this many turns, so that a rival can win its way back. */
const TURNS_REMEMBERED = 10;

/** Terms stand, and an entry or a taker is awaited. */
export function isPending({ status }: Deal): boolean {
  return status === "offered" || status === "agreed";
}

/** A rival is trusted until it has lately broken more deals than it kept. */
export function isTrusted(tables: Tables, counterpartId: number, turn: number): boolean {
  const lately = (status: Deal["status"]): number =>
    tables.deals
      .find({ counterpartId, status }, { orderBy: "turnId", descending: true, limit: 100 })
      .filter(({ turnId }) => turn - turnId < TURNS_REMEMBERED).length;
  return lately("broken") <= lately("kept");
}
