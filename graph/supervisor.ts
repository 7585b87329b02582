import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
import type { z } from "zod";
import type { Message } from "../memory/messages.ts";
import { ROLES } from "../memory/routes.ts";
import { BrigadeInput, BrigadeState } from "../memory/state.ts";
import { brigata } from "../nodes/brigata/brigata.ts";
import { createChef } from "../nodes/chef/chef.ts";
import { createEvaluator } from "../nodes/evaluator/evaluator.ts";
import { createMagazzini } from "../nodes/magazzini/magazzini.ts";
import { maitre } from "../nodes/maitre/maitre.ts";
import { patron } from "../nodes/patron/patron.ts";
import { createPr } from "../nodes/pr/pr.ts";
import { failSafe, type RoleOptions, type Stage } from "../nodes/stage.ts";
import { strategy } from "../nodes/strategy/strategy.ts";

export interface GraphOptions {
  readonly stage: Stage;
  readonly checkpointer?: BaseCheckpointSaver;
}

/** Studio adds channels, inputs and a context of its own. */
interface Schemas {
  readonly state: typeof BrigadeState;
  readonly input: z.ZodObject<{ events: z.ZodType<Message[] | undefined> }>;
  readonly context?: z.ZodObject;
}

/** The brigade. The Patron hands each message to its role, and every role returns to the Patron. */
export function wireBrigade(role: RoleOptions, schemas: Schemas, patronEnds?: string[]) {
  const { stage } = role;
  const graph = new StateGraph(schemas)
    .addNode("patron", stage(patron), { ends: patronEnds })
    .addNode("strategy", stage(failSafe(strategy)))
    .addNode("chef", createChef(role))
    .addNode("magazzini", createMagazzini(role))
    .addNode("maitre", stage(failSafe(maitre)))
    .addNode("brigata", stage(failSafe(brigata)))
    .addNode("pr", createPr(role))
    .addNode("evaluator", createEvaluator(role))
    .addEdge(START, "patron");
  for (const name of ROLES) graph.addEdge(name, "patron");
  return graph;
}

export function createGraph({ stage, checkpointer }: GraphOptions) {
  const schemas = { state: BrigadeState, input: BrigadeInput };
  return wireBrigade({ stage, breakpoints: () => [] }, schemas, [...ROLES, END]).compile({
    name: "opuscoli",
    checkpointer,
  });
}

export type Graph = ReturnType<typeof createGraph>;
