import { Command, Overwrite, Send } from "@langchain/langgraph";
import { difference, groupBy } from "es-toolkit";
import type { GameMemory } from "../../memory/memory.ts";
import { clockOf, openTurn } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Edges, runsAlone } from "../edges.ts";
import { laneOf, type Message, ofType, ROUTES, routeOf } from "../messages.ts";
import type { NodeName } from "../routes.ts";
import type { BrigadeState } from "../state.ts";

/** An extension's node for each of its events. */
type Listeners = Readonly<Record<string, NodeName>>;

/** Starts a run: the messages from outside become its task. */
export function patron(state: BrigadeState, { memory }: Dependencies): Record<string, unknown> {
  const { events } = state;
  if (events.length === 0) return { task: [], clock: clockOf(memory) };
  const alone = events.find((message) => runsAlone(routeOf(message).lane));
  const task = !alone ? events : routeOf(alone).batch ? ofType(events, alone.type) : [alone];
  return {
    ...startTask(task, difference(events, task), memory),
    ...(laneOf(task) === "turn" && openTurn(state, memory)),
  };
}

/**
 * What the Patron would write and send for a lane with no hand-offs, as a run's input. He reads no channel for it, so
 * the run can start at its branches, two supersteps sooner.
 */
export function routeAhead(
  events: readonly Message[],
  memory: GameMemory,
): Command<unknown, Record<string, unknown>, NodeName> {
  return new Command({ update: startTask(events, [], memory), goto: fanOut(events) });
}

/** Clears what the last run left behind. */
function startTask(
  task: readonly Message[],
  later: readonly Message[],
  memory: GameMemory,
): Record<string, unknown> {
  return {
    events: [],
    task,
    followUps: new Overwrite(later.map((message) => ({ message, delayMs: 0 }))),
    tickets: new Overwrite([]),
    clock: clockOf(memory),
  };
}

/** From the Patron to each node that takes a message from outside. With no task, the run goes to `end`. */
export function patronEdges<End extends string>(
  end: End,
  listeners: Listeners,
): Edges<NodeName | End, string | Send[]> {
  const targets = Object.fromEntries(ROUTES.filter(({ from }) => !from).map(({ to }) => [to, to]));

  function pick(state: BrigadeState): string | Send[] {
    const { task, snapshot } = state;
    if (!task[0]) return end;
    const { to, lane } = routeOf(task[0]);
    // Along a plain edge a node reads the channels as they then stand, edits included.
    if (runsAlone(lane)) return targets[to] ?? [new Send(to, state)];
    return fanOut(task, listeners, snapshot);
  }
  return [pick, { ...targets, ...listeners, [end]: end }];
}

/** Each order gets a Maître of its own, and messages that go `together` share a branch. */
function fanOut(task: readonly Message[], listeners: Listeners = {}, snapshot?: number): Send<NodeName>[] {
  const nodeFor = (message: Message): NodeName =>
    (message.type === "other_event" && listeners[message.data.name]) || routeOf(message).to;
  const branches = groupBy(task, (message, index) =>
    routeOf(message).batch === "together" ? message.type : `#${index}`,
  );
  return Object.values(branches).map(
    (branch) => new Send(nodeFor(branch[0] as Message), { task: branch, snapshot }),
  );
}
