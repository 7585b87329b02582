import { END } from "@langchain/langgraph";
import { groupBy, invert, mapValues } from "es-toolkit";
import { MESSAGE_TYPES, type MESSAGES, type MessageType, ROUTES, routeOf } from "./messages.ts";
import type { Lane, NodeName, Route, SubgraphName } from "./routes.ts";
import type { BrigadeState } from "./state.ts";

type Declared = (typeof MESSAGES)[MessageType]["route"];
export type EntryOf<Role extends SubgraphName> = Extract<Declared, { to: Role }>["step"];

/** What `addConditionalEdges` takes: a function that picks labels, and the target of each label. */
export type Edges<Target, Choice = string> = [
  pick: (state: BrigadeState) => Choice,
  targets: Record<string, Target>,
];

/** For each target, the label of the edge to it: the messages that travel along that edge. */
function labelsBy(target: (route: Route) => string | false | undefined): Record<string, string> {
  const travelling = MESSAGE_TYPES.filter((type) => target(routeOf({ type })));
  const byTarget = groupBy(travelling, (type) => String(target(routeOf({ type }))));
  return mapValues(byTarget, (types) => types.join(", "));
}

/** From a subgraph's start to each step that a message names. If it lacks one, these do not compile. */
export function entriesOf<Role extends SubgraphName>(role: Role): Edges<EntryOf<Role>> {
  const labels = labelsBy(({ to, step }) => to === role && step);
  const pick = ({ task: [message] }: BrigadeState): string =>
    (message && labels[routeOf(message).step ?? ""]) ?? END;
  return [pick, invert(labels) as Record<string, EntryOf<Role>>];
}

/** From a node to those that it hands messages to, if any. With nothing to hand on, the run goes to `end`. */
export function handOffsOf<End extends string>(node: NodeName, end: End): Edges<NodeName | End> | undefined {
  const labels = labelsBy(({ from, to }) => from === node && to);
  if (Object.keys(labels).length === 0) return undefined;
  const pick = ({ task: [message] }: BrigadeState): string =>
    (message && routeOf(message).from === node && labels[routeOf(message).to]) || end;
  return [pick, { ...(invert(labels) as Record<string, NodeName>), [end]: end }];
}

const LANES_WITH_HAND_OFFS = new Set(ROUTES.filter(({ from }) => from).map(({ lane }) => lane));

/** A hand-off travels in the `task` channel, so a lane that has any never shares a step with another. */
export function runsAlone(lane: Lane): boolean {
  return LANES_WITH_HAND_OFFS.has(lane);
}
