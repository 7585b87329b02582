import { delay } from "es-toolkit";
import type { Extension } from "../../graph/extension.ts";
import type { Decision } from "../../graph/recording/format.ts";
import { createInterceptor, type Listener } from "../../graph/recording/intercept.ts";
import { runInProcess } from "../../graph/run.ts";
import { postEvent, type Queue, takeBatch } from "../../graph/scheduler.ts";
import { createGraph } from "../../graph/supervisor.ts";
import type { LoadStrategy } from "../../nodes/engine.ts";
import { laneOf, type Message, type Outgoing } from "../../nodes/messages.ts";
import type { Lane } from "../../nodes/routes.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { RequestError } from "../../tools/game/request-error.ts";
import type { Question } from "../../tools/model/model.ts";
import { onVirtualClock } from "../virtual/clock.ts";
import { nearestAnswers } from "./answers.ts";
import { offlineDependencies, tablesFrom } from "./dependencies.ts";
import { keyOf } from "./key.ts";
import type { OnQuestion } from "./questions.ts";
import { type Entry, only, type RecordedRun, type Stretch } from "./recording.ts";
import { loadSwaps, swapsIn } from "./swaps.ts";

export interface ReplayOptions {
  readonly extensions?: readonly Extension[];
  /** Gets each strategy that a standing order named. */
  readonly loadSwap?: LoadStrategy;
  readonly onQuestion?: OnQuestion | undefined;
  /** Asked before each turn, with its recorded time. The replay ends at the first no. */
  readonly goesOn?: (at: number) => boolean;
}

/** Time for the last runs to end. */
const WIND_DOWN_MS = 1000;
const NEVER = new Promise<never>(() => {});
const UNRECORDED: Listener = { onStep: () => undefined, exchange: (_, askWorld) => askWorld() };

/**
 * Runs the real graph through a stretch, and returns what it decides. Each run starts, each step begins and each
 * reply arrives at its recorded time and in its recorded order, so that only a change in the code can show.
 */
export async function rerun(
  stretch: Stretch,
  strategy: Strategy,
  { extensions, loadSwap, onQuestion, goesOn }: ReplayOptions = {},
): Promise<Decision[]> {
  const { header, entries } = stretch;
  const loadStrategy = loadSwap && (await loadSwaps(swapsIn(entries), loadSwap));
  const [snapshot] = only(entries, "tables");
  const recordedRuns = only(entries, "run");
  return onVirtualClock(snapshot?.at ?? 0, async () => {
    const db = tablesFrom(header, snapshot?.game, snapshot?.chunks);
    const answer = nearestAnswers(entries, () => ({ ...deps.memory.liveState, at: Date.now() }));
    const deps = offlineDependencies(db, header, strategy, answer, { loadStrategy, onQuestion });
    const { provide, follow } = createInterceptor(deps);
    const runGraph = runInProcess(createGraph({ provide, extensions }), deps);
    const timeline = createTimeline();
    const decisions: Decision[] = [];
    const lanes = new Map<Lane, Promise<void>>();
    /** Follow-ups, as JSON: sent when it was recorded, sent now, and sent only now and yet to be delivered. */
    const [sentThen, sentNow, owed] = [new Set<string>(), new Set<string>(), new Set<string>()];
    let isOver = false;

    function listenerFor(run: RecordedRun): Listener {
      const [steps, replies] = [[...run.steps], [...run.replies]];
      // A run that the player's death cut short stops where it did.
      const beyond = run.end ? undefined : NEVER;
      return {
        onStep(name) {
          const index = steps.findIndex((step) => step.name === name);
          const [step] = index < 0 ? [] : steps.splice(index, 1);
          return step ? timeline.reached(step) : beyond;
        },
        async exchange<Value>(
          request: unknown,
          askWorld: () => Promise<Value>,
          question?: Question<unknown>,
        ) {
          const asked = keyOf(request);
          const index = replies.findIndex(({ key }) => key === asked);
          const [reply] = index < 0 ? [] : replies.splice(index, 1);
          if (!reply) return beyond ?? askWorld();
          await timeline.reached(reply);
          const { error, value, modelCalls } = reply;
          if (modelCalls.length > 0) deps.memory.tables.model_calls.putAll(modelCalls);
          if (error) throw new RequestError(error.message, error);
          return (question && onQuestion ? onQuestion(question, reply) : value) as Value;
        },
      };
    }

    function start(events: readonly Message[], recorded?: RecordedRun): void {
      const lane = laneOf(events);
      if (!lane) return;
      const run = async (): Promise<void> => {
        const finish = follow(lane, recorded ? listenerFor(recorded) : UNRECORDED);
        const followUps: Outgoing[] = [];
        // The code that was recorded may have batched its messages in another way.
        const queue: Queue = {};
        for (const event of events) postEvent(queue, event, 0);
        while (queue[lane]?.length) followUps.push(...(await runGraph(lane, takeBatch(queue, lane, 0))));
        if (recorded && !recorded.end) return;
        decisions.push(...finish());
        const expected = new Set(recorded?.end?.followUps.map(keyOf));
        for (const key of expected) sentThen.add(key);
        for (const followUp of followUps) {
          sentNow.add(keyOf(followUp.message));
          if (!expected.has(keyOf(followUp.message))) deliverUnrecorded(followUp);
        }
      };
      lanes.set(lane, (lanes.get(lane) ?? Promise.resolve()).then(run));
    }

    /** A follow-up that this turn's recorded runs will bring anyway is only a change in polling. */
    function deliverUnrecorded({ message, delayMs }: Outgoing): void {
      const [key, sentAt, { turn }] = [keyOf(message), Date.now(), deps.memory.liveState];
      const willCome = (run: RecordedRun): boolean =>
        run.turn === turn && run.at >= sentAt && run.events.some((event) => keyOf(event) === key);
      if (isOver || owed.has(key) || recordedRuns.some(willCome)) return;
      owed.add(key);
      setTimeout(
        () => {
          owed.delete(key);
          if (!isOver) start([message]);
        },
        Math.max(delayMs, header.readSpacingMs),
      );
    }

    const isStillSent = (message: Message): boolean =>
      sentNow.has(keyOf(message)) || !sentThen.has(keyOf(message));
    for (const entry of entries) {
      // Even with no time to pass, this lets what the last entry set going run as far as it can.
      await delay(Math.max(0, entry.at - Date.now()));
      if (entry.kind === "tables" && goesOn?.(entry.at) === false) break;
      timeline.reach(entry);
      if (entry.kind !== "run") continue;
      const events = entry.events.filter((event) => entry.heard.includes(event) || isStillSent(event));
      start(events, entry);
    }
    isOver = true;
    await delay(WIND_DOWN_MS);
    db.close();
    return decisions;
  });
}

function createTimeline(): {
  reach(entry: Entry): void;
  reached(entry: Entry): Promise<void> | undefined;
} {
  const past = new Set<Entry>();
  const waiting = new Map<Entry, () => void>();
  return {
    reach(entry) {
      past.add(entry);
      waiting.get(entry)?.();
    },
    reached: (entry) => (past.has(entry) ? undefined : new Promise((resolve) => waiting.set(entry, resolve))),
  };
}
