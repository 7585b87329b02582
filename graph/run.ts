import type { Callbacks } from "@langchain/core/callbacks/manager";
import { uniq } from "es-toolkit";
import type { Dependencies } from "../nodes/dependencies.ts";
import type { Message, Outgoing } from "../nodes/messages.ts";
import { routeAhead } from "../nodes/patron/patron.ts";
import type { Lane } from "../nodes/routes.ts";
import type { BrigadeState } from "../nodes/state.ts";
import type { Graph } from "./supervisor.ts";

/** Takes the follow-ups of a run that stopped for a person, and went on once it was answered. */
export type PostLater = (followUps: readonly Outgoing[]) => void;

/** Runs one batch through the graph, and returns the follow-ups. JSON goes in and JSON comes out. */
export type Run = (
  lane: Lane,
  events: readonly Message[],
  postLater?: PostLater,
) => Promise<readonly Outgoing[]>;

export type RunOutput = Pick<BrigadeState, "followUps" | "clock">;

/** Invokes the graph on a thread, here or on a server. */
export type Invoke = (thread: string, ...run: Parameters<Run>) => Promise<RunOutput>;

/** How many past turns keep their `turn` thread, and how many keep every lane's. */
export const PAST_TURNS_KEPT = { turn: 12, everyLane: 2 };

/** Picks the threads to delete from all that there are, oldest first. */
export type Outdated = (threads: readonly string[]) => string[];

/** Gives each lane a thread for each turn, named like `game-1/turn-4/orders`. */
export function runOnThreads(invoke: Invoke, onNewTurn?: (outdated: Outdated) => Promise<void>): Run {
  let prefix = "start/";
  const outdated: Outdated = (threads) => {
    const past = threads.filter((thread) => !thread.startsWith(prefix));
    const turnOf = (thread: string): string => thread.replace(/\w+$/, "");
    const turns = uniq(past.map(turnOf)).reverse();
    return past.filter(
      (thread) =>
        turns.indexOf(turnOf(thread)) >= PAST_TURNS_KEPT[thread.endsWith("/turn") ? "turn" : "everyLane"],
    );
  };
  return async (lane, events, postLater) => {
    const { followUps, clock } = await invoke(`${prefix}${lane}`, lane, events, postLater);
    const latest = `game-${clock?.game}/turn-${clock?.turn ?? 0}/`;
    // Only the phase lane moves the clock; another lane's view of it may be stale by now.
    if (lane === "phase" && latest !== prefix) {
      prefix = latest;
      await onNewTurn?.(outdated);
    }
    return followUps;
  };
}

/** A customer waits on these, so their runs spend no superstep on routing. */
const SERVICE_LANES: readonly Lane[] = ["orders", "plates", "reconcile"];

export function runInProcess(
  graph: Graph,
  deps: Dependencies,
  onNewTurn?: (outdated: Outdated) => Promise<void>,
  callbacks?: Callbacks,
): Run {
  const invoke: Invoke = (thread_id, lane, events) =>
    graph.invoke(SERVICE_LANES.includes(lane) ? routeAhead(events, deps.memory) : { events: [...events] }, {
      configurable: { thread_id },
      // The turn's channels are saved at each step. The other lanes keep nothing in state that a restart needs.
      durability: lane === "turn" ? "sync" : "exit",
      outputKeys: ["task", "followUps", "clock"],
      callbacks,
    });
  return runOnThreads(invoke, onNewTurn);
}
