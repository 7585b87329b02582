import type { Callbacks } from "@langchain/core/callbacks/manager";

import type { Message, Outgoing } from "../memory/messages.ts";
import type { Lane } from "../memory/routes.ts";
import type { BrigadeState } from "../memory/state.ts";
import type { Graph } from "./supervisor.ts";

/** Runs one batch through the graph, and returns the follow-ups. JSON goes in and JSON comes out. */
export type Run = (lane: Lane, events: readonly Message[]) => Promise<readonly Outgoing[]>;

export type RunOutput = Pick<BrigadeState, "followUps" | "clock">;

/** Invokes the graph on a thread, here or on a server. */
export type Invoke = (thread: string, events: readonly Message[]) => Promise<RunOutput>;

/** A batch of 32 messages, each for another role, stays well under this. */
export const RECURSION_LIMIT = 200;

/** Gives each lane a thread for each turn. `onNewTurn` gets the prefix that the new turn's threads share. */
export function runOnThreads(invoke: Invoke, onNewTurn?: (prefix: string) => Promise<void>): Run {
  let prefix = "start/";
  return async (lane, events) => {
    const { followUps, clock } = await invoke(`${prefix}${lane}`, events);
    const latest = `game-${clock?.game}/turn-${clock?.turn ?? 0}/`;
    // Only the phase lane moves the clock; another lane's view of it may be stale by now.
    if (lane === "phase" && latest !== prefix) {
      prefix = latest;
      await onNewTurn?.(prefix);
    }
    return followUps;
  };
}

export function runInProcess(
  graph: Graph,
  onNewTurn: (prefix: string) => Promise<void>,
  callbacks?: Callbacks,
): Run {
  return runOnThreads(
    // What must survive a crash mid-run is in the tables, so a run is checkpointed once, as it ends.
    (thread_id, events) =>
      graph.invoke(
        { events: [...events] },
        { configurable: { thread_id }, durability: "exit", recursionLimit: RECURSION_LIMIT, callbacks },
      ),
    onNewTurn,
  );
}
