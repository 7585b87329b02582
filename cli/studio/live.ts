import { createRecorder } from "../../graph/recording/recorder.ts";
import type { RecordingOptions } from "../../graph/recording/tape.ts";
import type { Outgoing } from "../../memory/messages.ts";
import { type Lane, routeOf } from "../../memory/routes.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import { type Node, type Stage, type Step, stageOf } from "../../nodes/stage.ts";
import { perform } from "./perform.ts";

/** The stage for `play --via`. */
export function liveStage(deps: Dependencies, recording: RecordingOptions | undefined, seed: number): Stage {
  const recorder = recording && createRecorder(deps, stageOf, { ...recording, seed });
  const stage = recorder?.stage ?? stageOf(deps);
  const endRun = new Map<Lane | undefined, (followUps: readonly Outgoing[]) => void>();
  const startRun = recorder?.record((lane) => new Promise((resolve) => endRun.set(lane, resolve)));

  // The server starts the runs, so the recorder learns of them from the Patron's steps: the first holds the
  // batch, and the last has no task.
  return <State, Update>(step: Step<State, Update>): Node<State, Update> =>
    async (state, config) => {
      const { events = [], lane: knownLane } = state as Partial<BrigadeState>;
      const lane = events[0] ? routeOf(events[0]).lane : knownLane;
      if (lane && events.length > 0) {
        // A run that stopped for a person, who never answered, ends here.
        endRun.get(lane)?.([]);
        void startRun?.(lane, events);
      }
      const named = { ...config, configurable: { ...config.configurable, thread_id: config.metadata?.name } };
      const update: BrigadeUpdate = await perform((seen: State) => stage(step)(seen, named), state, deps);
      if (update.followUps && update.task?.length === 0) endRun.get(lane)?.(update.followUps);
      return update as Update;
    };
}
