/** The Patron's own duties, and the other roles. Each is a node of the graph. */
export const NODES = [
  "timekeeper",
  "agenda",
  "resync",
  "door",
  "escalation",
  "strategy",
  "chef",
  "magazzini",
  "maitre",
  "brigata",
  "pr",
  "evaluator",
] as const;
export type NodeName = (typeof NODES)[number];
export type SubgraphName = "chef" | "magazzini" | "pr" | "evaluator";

/** Each lane has one run at a time, on a thread of its own, so none waits for another's work. */
export const LANES = [
  "phase",
  "turn",
  "orders",
  "plates",
  "reconcile",
  "unread",
  "market",
  "talk",
  "intel",
  "other",
] as const;
export type Lane = (typeof LANES)[number];

/** Within a lane, a message goes before those whose priority stands later in this list. */
export const PRIORITIES = ["event", "pipeline", "normal", "escalation"] as const;

/** A subgraph is entered at one of its steps. Any other node is a single step. */
type Handler =
  | { readonly to: Exclude<NodeName, SubgraphName>; readonly step?: never }
  | { readonly to: SubgraphName; readonly step: string };

/** How a message travels. */
export type Route = Handler & {
  readonly lane: Lane;
  /** By default, `normal`. */
  readonly priority?: (typeof PRIORITIES)[number];
  /** The node that hands it on along an edge. With none, it comes by way of the Patron. */
  readonly from?: NodeName;
  /** Lets one run take several: in a single step, or in a branch each. */
  readonly batch?: "together" | "parallel";
  /** Its step keeps a loop going by sending it again, so it is also sent again when the step fails. */
  readonly repeats?: true;
};
