import type { Logger } from "pino";
import type { LiveState } from "./live-state.ts";
import type { Notice } from "./tables/activity.ts";
import type { Tables } from "./tables/tables.ts";

/** A server that invents a new name for every event must not fill the log. */
const MAX_OF_A_KIND_IN_A_TURN = 20;

/** Logs and stores something that a person should hear of, once for each kind and subject in a game. */
export type Notify = (notice: Pick<Notice, "kind" | "subject" | "text">) => void;

export function createNotify({ notices }: Tables, liveState: LiveState, log: Logger): Notify {
  return ({ kind, subject, text }) => {
    const turnId = liveState.turn ?? 0;
    if (notices.count({ kind, subject }) > 0) return;
    if (notices.count({ kind, turnId }) >= MAX_OF_A_KIND_IN_A_TURN) return;
    notices.put({ kind, subject, turnId, text, timestamp: Date.now() });
    log.warn({ kind, turn: turnId }, text);
  };
}
