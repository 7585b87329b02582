import { END, START, StateGraph } from "@langchain/langgraph";
import { entriesOf } from "../edges.ts";
import { BrigadeState, SUBGRAPH_INPUT, SUBGRAPH_OUTPUT } from "../state.ts";
import { breakpointsIn, type NodeOptions, toNodes } from "../step.ts";
import { advise, requestAdvice } from "./advice.ts";
import { closeBooks } from "./close-books.ts";
import { EvaluatorState } from "./state.ts";
import { writeSummary } from "./summary.ts";

export const EVALUATOR_STEPS = {
  close_books: closeBooks,
  write_summary: writeSummary,
  request_advice: requestAdvice,
  advise,
};

/** The Evaluator closes a turn's books, and leaves notes for the next. */
export function createEvaluator(options: NodeOptions) {
  return new StateGraph({
    state: EvaluatorState,
    input: BrigadeState.pick(SUBGRAPH_INPUT),
    output: BrigadeState.pick({ ...SUBGRAPH_OUTPUT, notes: true, nudge: true }),
  })
    .addNode(toNodes(EVALUATOR_STEPS, options, "evaluator"))
    .addConditionalEdges(START, ...entriesOf("evaluator"))
    .addEdge("close_books", "write_summary")
    .addEdge("write_summary", "request_advice")
    .addEdge("request_advice", END)
    .addEdge("advise", END)
    .compile({ name: "evaluator", interruptBefore: breakpointsIn(EVALUATOR_STEPS, options) });
}
