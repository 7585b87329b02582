import type { Database } from "better-sqlite3";
import { isEqual, pick } from "es-toolkit";
import { combineLimits, type Limits } from "../game/limits.ts";
import { NO_ORDERS, StandingOrders } from "../game/standing-orders.ts";
import type { LimitsRow } from "./tables/activity.ts";
import type { Tables } from "./tables/tables.ts";

export type LimitSources = Pick<LimitsRow, "learned" | "orders" | "renamed">;

/** One game's limits. Every change is written through, so that a restart finds it again. */
export interface GameLimits extends LimitSources {
  /** The learned limits and the standing orders together. */
  readonly all: Limits;
  /** The standing orders alone, which even a test of a learned limit keeps to. */
  readonly ordered: Limits;
  set(change: Partial<LimitSources>): void;
}

/** What was in force as a turn ended, or is now. */
export function limitsAt({ limits }: Tables, turn = Infinity): LimitSources {
  const row = limits.find({}, { orderBy: "sinceTurn" }).findLast(({ sinceTurn }) => sinceTurn <= turn);
  return row ? pick(row, ["learned", "orders", "renamed"]) : { learned: {}, orders: NO_ORDERS, renamed: {} };
}

function combine({ learned, orders, renamed }: LimitSources): Pick<GameLimits, "all" | "ordered"> {
  // A person's ban follows its ingredient to a new name.
  const bannedIngredients = Object.entries(renamed)
    .filter(([old]) => orders.limits.bannedIngredients?.includes(old))
    .map(([, name]) => name);
  const ordered = combineLimits(orders.limits, { bannedIngredients });
  return { ordered, all: combineLimits(ordered, learned) };
}

export function loadLimits(tables: Tables, turn: () => number): GameLimits {
  let sources = limitsAt(tables);
  const limits: GameLimits = {
    ...sources,
    ...combine(sources),
    set(change) {
      if (isEqual(sources, { ...sources, ...change })) return;
      sources = { ...sources, ...change };
      Object.assign(limits, sources, combine(sources));
      tables.limits.put({ sinceTurn: turn(), ...sources });
    },
  };
  return limits;
}

/** The orders as last set. They belong to no game, and a player takes them up into its game's limits. */
export function readStandingOrders(db: Database): StandingOrders {
  const stored = db.prepare<[], string>("SELECT orders FROM standing_orders").pluck().get();
  return stored === undefined ? NO_ORDERS : StandingOrders.parse(JSON.parse(stored));
}

/** Reads, changes and stores the orders in one transaction, so that two people lose none of each other's. */
export function changeStandingOrders(
  db: Database,
  change: (orders: StandingOrders) => StandingOrders,
): StandingOrders {
  return db
    .transaction(() => {
      const orders = change(readStandingOrders(db));
      db.prepare("INSERT OR REPLACE INTO standing_orders VALUES (1, ?)").run(JSON.stringify(orders));
      return orders;
    })
    .immediate();
}
