import { delay } from "es-toolkit";
import { createBridge } from "../../../graph/bridge.ts";
import { createRecorder } from "../../../graph/recording/recorder.ts";
import type { RecordingOptions } from "../../../graph/recording/tape.ts";
import { runInProcess } from "../../../graph/run.ts";
import { createGraph } from "../../../graph/supervisor.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import { routeOf } from "../../../nodes/messages.ts";
import { withDependencies } from "../../../nodes/step.ts";
import type { Strategy } from "../../../strategy/strategy.ts";
import { onVirtualClock } from "../../virtual/clock.ts";
import type { ReplayOptions } from "../rerun.ts";
import type { OpenedTurn } from "./open.ts";

/** Saved replies have no usable times, so each phase lasts this long, and a little more for each event. */
const [PHASE_MS, EVENT_MS] = [3000, 100];

interface Options extends ReplayOptions {
  readonly recording?: RecordingOptions;
}

/** Plays one saved turn through the real graph, and returns the memory that it leaves. */
export function playSavedTurn(
  turn: OpenedTurn,
  strategy: Strategy,
  { extensions, onQuestion, recording }: Options = {},
): Promise<GameMemory> {
  return onVirtualClock(turn.startedAt, async () => {
    let delivered = 0;
    const deps = turn.openDependencies(turn.openTables(), strategy, () => delivered, { onQuestion });
    const { memory, clock, log } = deps;
    const recorder = recording && createRecorder(deps, { ...recording, seed: memory.ourId });
    const run = runInProcess(
      createGraph({ provide: recorder?.provide ?? withDependencies(deps), extensions }),
      deps,
    );
    const bridge = createBridge(recorder?.record(run) ?? run, clock, log);
    for (const event of turn.events) {
      delivered++;
      bridge.push(event);
      const next = turn.events[delivered];
      await delay(EVENT_MS + (!next || routeOf(next).lane === "phase" ? PHASE_MS : 0));
    }
    memory.stop();
    await bridge.stop();
    await recorder?.close();
    return memory;
  });
}
