import { uniq } from "es-toolkit";
import { counted } from "../../game/figures.ts";
import { canCook, shortfall } from "../../game/stock.ts";
import type { LiveValues } from "../../memory/live-state.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { hasFailed } from "./talk.ts";

export type Connection = "up" | "down" | "silent";

export interface Alert {
  readonly level: "critical" | "warning";
  readonly title: string;
  readonly detail: string;
}

/** Three of the server's heartbeats. */
const SILENCE_MS = 45_000;
/** The share of the menu that must be off before stock counts as running out. */
const SOLD_OUT = 0.1;
const FAILURES_IN_A_ROW = 3;

export function connectionOf({ connection }: LiveValues, now: number): Connection {
  if (!connection.isUp) return "down";
  return now - connection.at > SILENCE_MS ? "silent" : "up";
}

/** What needs a person now, the gravest first. */
export function alertsOf(liveState: LiveValues, tables: Tables, now: number): Alert[] {
  const connection = connectionOf(liveState, now);
  // With no events, the rest of the board is only what was last known.
  if (connection !== "up") return [OFFLINE[connection]];
  return [closedInService, noBids, stockRunningOut, modelFailing].flatMap(
    (check) => check(liveState, tables) ?? [],
  );
}

const OFFLINE: Record<Exclude<Connection, "up">, Alert> = {
  down: {
    level: "critical",
    title: "The event stream is down",
    detail: "The player has stopped, or is reconnecting. The page shows what was last known.",
  },
  silent: {
    level: "critical",
    title: "No heartbeat from the player",
    detail: "Its process has died or hangs, or the server has gone quiet. Look at its log.",
  },
};

function closedInService({ phase, isOpen, menu }: LiveValues): Alert | undefined {
  if (phase !== "serving" || (isOpen && menu.length > 0)) return undefined;
  return {
    level: "critical",
    title: "Closed in service",
    detail: "No customer can come until the next turn.",
  };
}

function noBids({ phase, turn }: LiveValues, tables: Tables): Alert | undefined {
  if (turn === null || (phase !== "waiting" && phase !== "serving")) return undefined;
  const [ledger] = tables.turn_books.find({ turnId: turn });
  if (!ledger || ledger.bids?.length) return undefined;
  return {
    level: "critical",
    title: "No bids were placed",
    detail: "The auction closed without our basket.",
  };
}

function stockRunningOut({ phase, isOpen, menu, stock }: LiveValues, tables: Tables): Alert | undefined {
  if (phase !== "serving" || !isOpen) return undefined;
  const listed = new Set(menu.map(({ name }) => name));
  const off = tables.recipes.find().filter((recipe) => listed.has(recipe.name) && !canCook(recipe, stock));
  if (off.length === 0 || off.length < SOLD_OUT * menu.length) return undefined;
  const missing = uniq(off.flatMap(({ ingredients }) => Object.keys(shortfall(ingredients, stock))));
  const more = missing.length > 3 ? ` and ${missing.length - 3} more` : "";
  return {
    level: "warning",
    title: "Stock is running out",
    detail: `${off.length} of ${counted(menu.length, "dish", "dishes")} cannot be cooked. Out of ${missing.slice(0, 3).join(", ")}${more}.`,
  };
}

function modelFailing({ turn }: LiveValues, tables: Tables): Alert | undefined {
  if (turn === null) return undefined;
  const calls = [turn - 1, turn]
    .flatMap((turnId) => tables.model_calls.find({ turnId }, { orderBy: "timestamp" }))
    .slice(-FAILURES_IN_A_ROW);
  if (calls.length < FAILURES_IN_A_ROW || !calls.every(hasFailed)) return undefined;
  return {
    level: "warning",
    title: "The model is failing",
    detail: `Its last ${FAILURES_IN_A_ROW} calls failed (${calls.at(-1)?.outcome}). The rules play on without it.`,
  };
}
