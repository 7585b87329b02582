import {
  type BaseCheckpointSaver,
  END,
  type LangGraphRunnableConfig,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { z } from "zod";
import { createChef } from "../nodes/chef/chef.ts";
import { handOffsOf } from "../nodes/edges.ts";
import { createEvaluator } from "../nodes/evaluator/evaluator.ts";
import { createMagazzini } from "../nodes/magazzini/magazzini.ts";
import type { Message } from "../nodes/messages.ts";
import { patron, patronEdges } from "../nodes/patron/patron.ts";
import { createPr } from "../nodes/pr/pr.ts";
import { NODES, type NodeName } from "../nodes/routes.ts";
import { BrigadeInput, BrigadeState } from "../nodes/state.ts";
import { type NodeOptions, toNodes } from "../nodes/step.ts";
import { combineExtensions, type Extension } from "./extension.ts";
import { SINGLE_STEPS } from "./steps.ts";

export interface GraphOptions extends Omit<NodeOptions, "replacements"> {
  readonly extensions?: readonly Extension[];
  readonly checkpointer?: BaseCheckpointSaver;
}

/** Studio adds channels, inputs and a context of its own. */
interface Schemas {
  readonly state: typeof BrigadeState;
  readonly input: z.ZodObject<{ events: z.ZodType<Message[] | undefined> }>;
  readonly context?: z.ZodObject;
}

/**
 * The Patron routes what comes from outside. From there, each role hands its work to the next along an edge, and the
 * last goes to `end`. The caller adds the way in.
 */
export function wireBrigade(
  { extensions = [], ...given }: GraphOptions,
  schemas: Schemas,
  end: string = END,
) {
  const { steps: added, listeners, replacements } = combineExtensions(extensions);
  const options = { ...given, replacements };
  // To the type checker, an extension's nodes and Studio's `end` are not part of this graph.
  const last = end as typeof END;
  const role = <Subgraph>(name: NodeName, create: (options: NodeOptions) => Subgraph) =>
    name in replacements ? (toNodes({ [name]: noBuiltIn }, options)[name] as Subgraph) : create(options);

  const graph = new StateGraph(schemas)
    .addNode("patron", (state: BrigadeState, config: LangGraphRunnableConfig) =>
      options.provide({ name: "patron", state, config, run: async (deps) => patron(state, deps) }),
    )
    .addNode(toNodes({ ...SINGLE_STEPS, ...(added as object) }, options))
    .addNode("chef", role("chef", createChef))
    .addNode("magazzini", role("magazzini", createMagazzini))
    .addNode("pr", role("pr", createPr))
    .addNode("evaluator", role("evaluator", createEvaluator))
    .addConditionalEdges("patron", ...patronEdges(last, listeners as Record<string, NodeName>));
  for (const node of [...NODES, ...(Object.keys(added) as NodeName[])]) {
    const handOffs = handOffsOf(node, last);
    if (handOffs) graph.addConditionalEdges(node, ...handOffs);
    else graph.addEdge(node, last);
  }
  return graph;
}

function noBuiltIn(): never {
  throw new TypeError(
    "a role that is replaced whole has no built-in step to call. Replace its steps instead",
  );
}

export function createGraph({ checkpointer, ...options }: GraphOptions) {
  const schemas = { state: BrigadeState, input: BrigadeInput };
  return wireBrigade(options, schemas).addEdge(START, "patron").compile({ name: "opuscoli", checkpointer });
}

export type Graph = ReturnType<typeof createGraph>;
