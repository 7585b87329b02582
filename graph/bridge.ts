import { delay } from "es-toolkit";
import type { Logger } from "pino";
import type { Message, Outgoing } from "../memory/messages.ts";
import { LANES, type Lane, routeOf } from "../memory/routes.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import { createInbox, type Inbox } from "./inbox.ts";
import type { Run } from "./run.ts";

/** It bounds how long one run can hold its lane. */
export const MAX_BATCH = 32;
/** These lanes gather for a moment before each run, so that a flood costs few runs and customers go first. */
const GATHER_MS: Partial<Record<Lane, number>> = { talk: 20, market: 5 };

/** A restart picks up whatever is cut short, so a slow run need not delay the end. */
const LAST_RUNS_MS = 1500;

/** Tells the Patron that events may have been missed. */
export const GAP: Message = { type: "events_missed", data: {} };

/** Feeds the graph. It holds no game state: only messages that wait for their lane or their time. */
export interface Bridge {
  push(message: Message): void;
  /** Drops what is waiting, and resolves when the runs under way have ended. */
  stop(): Promise<void>;
}

export function createBridge(run: Run, log: Logger): Bridge {
  const inboxes = new Map<Lane, Inbox>(LANES.map((lane) => [lane, createInbox()]));
  const running = new Map<Lane, Promise<void>>();
  const timers = new Map<string, { timer: NodeJS.Timeout; dueAt: number }>();
  const warnFull = throttleLog((lane: Lane) =>
    log.warn({ lane }, "the inbox is full, so messages are dropped"),
  );
  let isStopped = false;

  function enqueue(message: Message, key?: string): void {
    const { lane } = routeOf(message);
    if (!inboxes.get(lane)?.add(message, key)) warnFull(lane);
  }

  /** The same follow-up twice is one follow-up, at the earlier time. */
  function schedule({ message, delayMs }: Outgoing): void {
    const key = JSON.stringify(message);
    const dueAt = Date.now() + delayMs;
    const pending = timers.get(key);
    if (isStopped || (pending && pending.dueAt <= dueAt)) return;
    clearTimeout(pending?.timer);
    const deliver = (): void => {
      timers.delete(key);
      enqueue(message, key);
      startRuns();
    };
    if (delayMs === 0) deliver();
    else timers.set(key, { dueAt, timer: setTimeout(deliver, delayMs) });
  }

  async function runBatch(lane: Lane, inbox: Inbox): Promise<void> {
    const gatherMs = GATHER_MS[lane];
    if (gatherMs) await delay(gatherMs);
    try {
      for (const followUp of await run(lane, inbox.take(MAX_BATCH))) schedule(followUp);
    } catch (error) {
      log.error({ lane, err: error }, "a run failed");
      // The batch is lost, so we treat it as a gap in the events.
      schedule({ message: GAP, delayMs: 1000 });
    }
  }

  function startRuns(): void {
    for (const [lane, inbox] of inboxes) {
      // The phase lane comes first and does no I/O. The others let it finish, so that none acts on an old phase.
      if (isStopped || running.has("phase")) return;
      if (inbox.size === 0 || running.has(lane)) continue;
      const batch = runBatch(lane, inbox).then(() => {
        running.delete(lane);
        startRuns();
      });
      running.set(lane, batch);
    }
  }

  return {
    push(message) {
      enqueue(message);
      startRuns();
    },
    async stop() {
      isStopped = true;
      for (const { timer } of timers.values()) clearTimeout(timer);
      await Promise.race([
        Promise.all(running.values()),
        new Promise((resolve) => setTimeout(resolve, LAST_RUNS_MS).unref()),
      ]);
    },
  };
}
