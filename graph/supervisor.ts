import {
  type BaseCheckpointSaver,
  END,
  type LangGraphRunnableConfig,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { z } from "zod";
import { brigata } from "../nodes/brigata/brigata.ts";
import { createChef } from "../nodes/chef/chef.ts";
import { handOffsOf } from "../nodes/edges.ts";
import { createEvaluator } from "../nodes/evaluator/evaluator.ts";
import { createMagazzini } from "../nodes/magazzini/magazzini.ts";
import { maitre } from "../nodes/maitre/maitre.ts";
import type { Message } from "../nodes/messages.ts";
import { agenda } from "../nodes/patron/agenda.ts";
import { door } from "../nodes/patron/door.ts";
import { escalation } from "../nodes/patron/escalation.ts";
import { patron, patronEdges } from "../nodes/patron/patron.ts";
import { resync } from "../nodes/patron/resync.ts";
import { timekeeper } from "../nodes/patron/timekeeper.ts";
import { createPr } from "../nodes/pr/pr.ts";
import { NODES } from "../nodes/routes.ts";
import { BrigadeInput, BrigadeState } from "../nodes/state.ts";
import { type NodeOptions, toNodes } from "../nodes/step.ts";
import { strategy } from "../nodes/strategy/strategy.ts";

export interface GraphOptions extends NodeOptions {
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
 * last goes to `end`.
 */
export function wireBrigade(options: NodeOptions, schemas: Schemas, end: string = END) {
  const last = end as typeof END;
  const graph = new StateGraph(schemas)
    .addNode("patron", (state: BrigadeState, config: LangGraphRunnableConfig) =>
      options.provide({ name: "patron", state, config, run: async (deps) => patron(state, deps) }),
    )
    .addNode(toNodes({ timekeeper, agenda, resync, door, escalation }, options))
    .addNode(toNodes({ strategy, maitre, brigata }, options))
    .addNode("chef", createChef(options))
    .addNode("magazzini", createMagazzini(options))
    .addNode("pr", createPr(options))
    .addNode("evaluator", createEvaluator(options))
    .addEdge(START, "patron")
    .addConditionalEdges("patron", ...patronEdges(last));
  for (const node of NODES) {
    const handOffs = handOffsOf(node, last);
    if (handOffs) graph.addConditionalEdges(node, ...handOffs);
    else graph.addEdge(node, last);
  }
  return graph;
}

export function createGraph({ checkpointer, ...options }: GraphOptions) {
  const schemas = { state: BrigadeState, input: BrigadeInput };
  return wireBrigade(options, schemas).compile({ name: "opuscoli", checkpointer });
}

export type Graph = ReturnType<typeof createGraph>;
