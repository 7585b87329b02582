import { delay } from "es-toolkit";
import type { Logger } from "pino";
import type { Clock } from "../memory/clock.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import { reportBug } from "../nodes/bugs.ts";
import { type Message, type Outgoing, outgoing, routeOf } from "../nodes/messages.ts";
import type { Lane } from "../nodes/routes.ts";
import type { Run } from "./run.ts";
import { lanesDue, nextDueAt, postEvent, postFollowUp, type Queue, takeBatch } from "./scheduler.ts";

/** These lanes wait this long before each run, so that a flood costs few runs and customers go first. */
const GATHER_MS: Partial<Record<Lane, number>> = { talk: 20, market: 5 };
/** A restart picks up whatever is cut short, so a slow run need not delay the end. */
const LAST_RUNS_MS = 1500;

/** Runs the scheduler in real time. It holds no game state: only messages that wait for their lane or their time. */
export interface Bridge {
  push(message: Message): void;
  /** Drops what is waiting, and resolves when the runs under way have ended. */
  stop(): Promise<void>;
}

/** `onLost` hears of each batch whose run failed. */
export function createBridge(
  run: Run,
  { now }: Pick<Clock, "now">,
  log: Logger,
  onLost?: (batch: Message[]) => void,
): Bridge {
  const queue: Queue = {};
  const running = new Map<Lane, Promise<void>>();
  const warnFull = throttleLog((message: Message) =>
    log.warn({ lane: routeOf(message).lane }, "the lane is full, so messages are dropped"),
  );
  let alarm: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  let isStopped = false;

  async function runLane(lane: Lane): Promise<void> {
    if (GATHER_MS[lane]) await delay(GATHER_MS[lane]);
    const batch = takeBatch(queue, lane, now());
    const followUps = await run(lane, batch, postLater).catch((error): Outgoing[] => {
      reportBug(`a run in the ${lane} lane`, error, log);
      onLost?.(batch);
      // The batch is lost, so we treat it as a gap in the events.
      return [outgoing("events_missed", {}, 1000)];
    });
    post(followUps);
  }

  function post(followUps: readonly Outgoing[]): void {
    for (const followUp of followUps) if (!postFollowUp(queue, followUp, now())) warnFull(followUp.message);
  }

  function postLater(followUps: readonly Outgoing[]): void {
    post(followUps);
    startRuns();
  }

  function startRuns(): void {
    if (isStopped) return;
    const time = now();
    for (const lane of lanesDue(queue, time, (lane) => running.has(lane))) {
      const finish = (): void => {
        running.delete(lane);
        startRuns();
      };
      running.set(lane, runLane(lane).then(finish));
    }
    const at = nextDueAt(queue, time);
    if (at >= (alarm?.at ?? Infinity)) return;
    clearTimeout(alarm?.timer);
    const ring = (): void => {
      alarm = undefined;
      startRuns();
    };
    alarm = { at, timer: setTimeout(ring, at - time) };
  }

  return {
    push(message) {
      if (!postEvent(queue, message, now())) warnFull(message);
      startRuns();
    },
    async stop() {
      isStopped = true;
      clearTimeout(alarm?.timer);
      await Promise.race([
        Promise.all(running.values()),
        new Promise((resolve) => setTimeout(resolve, LAST_RUNS_MS).unref()),
      ]);
    },
  };
}
