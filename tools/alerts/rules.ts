import { sortBy } from "es-toolkit";
import type { Alert, Rule, WatchedGame } from "./alert.ts";
import { modelFailing, notices, refusedCalls, streamDown } from "./fault-rules.ts";
import { closedInService, lostAuction, lostLead, stockRunningOut } from "./play-rules.ts";

const RULES: readonly Rule[] = [
  streamDown,
  closedInService,
  lostAuction,
  refusedCalls,
  notices,
  stockRunningOut,
  modelFailing,
  lostLead,
];

/** What needs a person now, the gravest first. The page shows this list, and the webhook hears of its changes. */
export function alertsOf(game: WatchedGame, now: number): Alert[] {
  return sortBy(
    RULES.flatMap((rule) => rule(game, now)),
    [({ level }) => (level === "critical" ? 0 : 1)],
  );
}
