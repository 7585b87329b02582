import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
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

/** The brigade. The Patron hands each message to its role, and every role returns to the Patron. */
export function createGraph({ stage, checkpointer }: GraphOptions) {
  const role: RoleOptions = { stage, breakpoints: () => [] };
  const graph = new StateGraph({ state: BrigadeState, input: BrigadeInput })
    .addNode("patron", stage(patron), { ends: [...ROLES, END] })
    .addNode("strategy", stage(failSafe(strategy)))
    .addNode("chef", createChef(role))
    .addNode("magazzini", createMagazzini(role))
    .addNode("maitre", stage(failSafe(maitre)))
    .addNode("brigata", stage(failSafe(brigata)))
    .addNode("pr", createPr(role))
    .addNode("evaluator", createEvaluator(role))
    .addEdge(START, "patron");
  for (const name of ROLES) graph.addEdge(name, "patron");
  return graph.compile({ name: "opuscoli", checkpointer });
}

export type Graph = ReturnType<typeof createGraph>;
