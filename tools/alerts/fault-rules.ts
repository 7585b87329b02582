import { groupBy, keyBy, upperFirst } from "es-toolkit";
import type { ToolName } from "../../game/tools.ts";
import type { LiveValues } from "../../memory/live-state.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Alert, WatchedGame } from "./alert.ts";

export type Connection = "up" | "down" | "silent";

/** Three of the server's heartbeats. */
const SILENCE_MS = 45_000;

export function connectionOf({ connection }: LiveValues, now: number): Connection {
  if (!connection.isUp) return "down";
  return now - connection.at > SILENCE_MS ? "silent" : "up";
}

const OFFLINE: Record<Exclude<Connection, "up">, Pick<Alert, "title" | "detail">> = {
  down: {
    title: "The event stream is down",
    detail: "The player is reconnecting, or has been stopped.",
  },
  silent: {
    title: "No heartbeat from the player",
    detail: "Its process has died or hangs, or the server has gone quiet. Look at its log.",
  },
};

export function streamDown({ liveState }: WatchedGame, now: number): Alert[] {
  const connection = connectionOf(liveState, now);
  return connection === "up"
    ? []
    : [{ id: `stream_${connection}`, level: "critical", ...OFFLINE[connection] }];
}

/** What is over in a moment stays up for a minute of the real game, so that it is seen. */
function isFresh({ liveState }: WatchedGame, timestamp: number, now: number): boolean {
  return now - timestamp < scaleToServerSpeed(liveState, 60_000, 3000);
}

/** These are refused whenever a rival gets to the entry first. */
const RACED: readonly string[] = ["execute_transaction", "delete_market_entry"] satisfies ToolName[];

/** One alert for each tool, until the server accepts a call to it or a whole turn passes with no refusal. */
export function refusedCalls(game: WatchedGame, now: number): Alert[] {
  const { tool_calls: calls } = game.tables;
  const turn = game.liveState.turn ?? 0;
  const turns = [turn - 1, turn];
  const refusals = turns
    .flatMap((turnId) => calls.find({ turnId, status: "refused" }, { orderBy: "timestamp" }))
    .filter(({ tool, isProbe }) => !isProbe && !RACED.includes(tool));
  return Object.values(keyBy(refusals, ({ tool }) => tool)).flatMap(({ tool, turnId, reason, timestamp }) => {
    const latest = { orderBy: "timestamp", descending: true, limit: 1 } as const;
    const isAcceptedSince = (id: number): boolean =>
      calls.find({ turnId: id, tool, status: "done" }, latest).some((call) => call.timestamp >= timestamp);
    if (!isFresh(game, timestamp, now) && turns.some(isAcceptedSince)) return [];
    const detail = `In turn ${turnId} it said: ${reason}`;
    return { id: `refused_call/${tool}`, level: "warning", title: `The server refused ${tool}`, detail };
  });
}

/** A server that changes everything at once must not bury the other alerts. */
const NOTICES_OF_A_KIND = 3;

/** New rules and the like, for the rest of the turn in which they were noticed. */
export function notices(game: WatchedGame, now: number): Alert[] {
  const recent = game.tables.notices
    .find({}, { orderBy: "timestamp", descending: true, limit: 200 })
    .reverse();
  return Object.values(groupBy(recent, ({ kind, turnId }) => `${kind}/${turnId}`))
    .flatMap((ofAKind) => ofAKind.slice(0, NOTICES_OF_A_KIND))
    .filter(({ turnId, timestamp }) => turnId === game.liveState.turn || isFresh(game, timestamp, now))
    .map(({ kind, subject, text }) => ({
      id: `${kind}/${subject}`,
      level: "warning",
      title: upperFirst(kind.replaceAll("_", " ")),
      detail: text,
    }));
}

const FAILURES_IN_A_ROW = 3;
/** A model that nobody has called for this long may have been taken out of the settings. */
const UNUSED_MS = 3_600_000;

/** It lasts until the model gives a usable answer, however many turns pass while it is left to rest. */
export function modelFailing({ tables }: WatchedGame, now: number): Alert[] {
  const failures = tables.model_calls.distinct("model").flatMap((model) => {
    const calls = tables.model_calls.find(
      { model },
      { orderBy: "timestamp", descending: true, limit: FAILURES_IN_A_ROW },
    );
    const [last] = calls;
    const isFailing = calls.length === FAILURES_IN_A_ROW && calls.every(({ outcome }) => outcome !== "ok");
    return last && isFailing && now - last.timestamp < UNUSED_MS
      ? `${model}: ${last.reason ?? last.outcome}`
      : [];
  });
  if (failures.length === 0) return [];
  const detail = `Its last ${FAILURES_IN_A_ROW} calls gave no usable answer (${failures.join("; ")}). The rules play on without it.`;
  return [{ id: "model_failing", level: "warning", title: "The model is failing", detail }];
}
