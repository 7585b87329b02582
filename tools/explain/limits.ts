import { describeLimits, describeOrders } from "../../game/standing-orders.ts";
import { limitsAt } from "../../memory/limits.ts";
import type { Tables } from "../../memory/tables/tables.ts";

/** A phrase for each limit. */
export interface LimitsInWords {
  /** From `opuscoli set`. */
  readonly standingOrders: readonly string[];
  /** From the server's refusals. */
  readonly learned: readonly string[];
}

/** What was in force as a turn ended, or is now. */
export function limitsInWords(tables: Tables, turn?: number): LimitsInWords {
  const { orders, learned } = limitsAt(tables, turn);
  return { standingOrders: describeOrders(orders), learned: describeLimits(learned) };
}
