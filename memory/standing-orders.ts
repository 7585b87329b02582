import { NO_ORDERS, type StandingOrders } from "../game/standing-orders.ts";
import { databaseExists, openForReading } from "./database.ts";
import { readStandingOrders } from "./limits.ts";
import { viewInCurrentFormat } from "./older-formats.ts";

/** The orders in a memory that another process holds, or that has yet to be made. */
export function standingOrdersIn(path: string): StandingOrders {
  if (!databaseExists(path)) return NO_ORDERS;
  const db = viewInCurrentFormat(openForReading(path));
  try {
    return readStandingOrders(db);
  } finally {
    db.close();
  }
}
