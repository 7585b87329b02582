import { END, START, StateGraph } from "@langchain/langgraph";
import { RoleInput, RoleOutput } from "../../memory/state.ts";
import { failSafe, type RoleOptions } from "../stage.ts";
import { adviceRequestIn, advise, requestAdvice } from "./advice.ts";
import { closeBooks } from "./close-books.ts";
import { EvaluatorState } from "./state.ts";
import { writeSummary } from "./summary.ts";

/** The Evaluator closes a turn's books, and leaves notes for the next. */
export function createEvaluator({ stage, breakpoints }: RoleOptions) {
  return new StateGraph({ state: EvaluatorState, input: RoleInput, output: RoleOutput })
    .addNode("close_books", stage(failSafe(closeBooks)))
    .addNode("write_summary", stage(failSafe(writeSummary)))
    .addNode("request_advice", stage(failSafe(requestAdvice)))
    .addNode("advise", stage(failSafe(advise)))
    .addConditionalEdges(START, (state) => (adviceRequestIn(state) ? "advise" : "close_books"), [
      "close_books",
      "advise",
    ])
    .addEdge("close_books", "write_summary")
    .addEdge("write_summary", "request_advice")
    .addEdge("request_advice", END)
    .addEdge("advise", END)
    .compile({
      name: "evaluator",
      interruptBefore: breakpoints(["close_books", "write_summary", "request_advice", "advise"]),
    });
}
