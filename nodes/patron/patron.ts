import { Overwrite, Send } from "@langchain/langgraph";
import { difference, groupBy } from "es-toolkit";
import { clockOf, openTurn } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Edges, runsAlone } from "../edges.ts";
import { laneOf, type Message, ofType, ROUTES, routeOf } from "../messages.ts";
import type { NodeName } from "../routes.ts";
import type { BrigadeState } from "../state.ts";

/** Starts a run: the messages from outside become its task, and what the last run left behind is cleared. */
export function patron(state: BrigadeState, { memory }: Dependencies): Record<string, unknown> {
  const { events } = state;
  if (events.length === 0) return { task: [], clock: clockOf(memory) };
  const alone = events.find((message) => runsAlone(routeOf(message).lane));
  const task = !alone ? events : routeOf(alone).batch ? ofType(events, alone.type) : [alone];
  return {
    events: [],
    task,
    followUps: new Overwrite(difference(events, task).map((message) => ({ message, delayMs: 0 }))),
    tickets: new Overwrite([]),
    clock: clockOf(memory),
    ...(laneOf(task) === "turn" && openTurn(state, memory)),
  };
}

/**
 * From the Patron to each node that takes a message from outside. `listeners` names an extension's node for each of
 * its events. With no task, the run goes to `end`.
 */
export function patronEdges<End extends string>(
  end: End,
  listeners: Readonly<Record<string, string>>,
): Edges<NodeName | End, string | Send[]> {
  const targets = Object.fromEntries(ROUTES.filter(({ from }) => !from).map(({ to }) => [to, to]));
  const nodeFor = (message: Message): string =>
    (message.type === "other_event" && listeners[message.data.name]) || routeOf(message).to;

  function pick(state: BrigadeState): string | Send[] {
    const { task, snapshot } = state;
    if (!task[0]) return end;
    const { to, lane } = routeOf(task[0]);
    // Along a plain edge a node reads the channels as they then stand, edits included.
    if (runsAlone(lane)) return targets[to] ?? [new Send(to, state)];
    return branchesOf(task).map((branch) => new Send(nodeFor(branch[0]), { task: branch, snapshot }));
  }
  return [pick, { ...targets, ...(listeners as Record<string, NodeName>), [end]: end }];
}

/** Each order gets a Maître of its own, and messages that go `together` share a branch. */
function branchesOf(task: readonly Message[]): [Message, ...Message[]][] {
  const branches = groupBy(task, (message, index) =>
    routeOf(message).batch === "together" ? message.type : `#${index}`,
  );
  return Object.values(branches) as [Message, ...Message[]][];
}
