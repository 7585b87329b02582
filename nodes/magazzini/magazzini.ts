import { END, START, StateGraph } from "@langchain/langgraph";
import { BrigadeState, RoleInput, RoleOutput } from "../../memory/state.ts";
import { failSafe, type RoleOptions } from "../stage.ts";
import { countStock, placeBids, reportStock } from "./auction.ts";

/** Magazzini holds the purse: the auction and the stock. */
export function createMagazzini({ stage, breakpoints }: RoleOptions) {
  return new StateGraph({ state: BrigadeState, input: RoleInput, output: RoleOutput })
    .addNode("place_bids", stage(failSafe(placeBids)))
    .addNode("count_stock", stage(failSafe(countStock)))
    .addNode("report_stock", stage(failSafe(reportStock)))
    .addConditionalEdges(START, firstStep, ["place_bids", "count_stock", END])
    .addEdge("place_bids", END)
    .addEdge("count_stock", "report_stock")
    .addEdge("report_stock", END)
    .compile({
      name: "magazzini",
      interruptBefore: breakpoints(["place_bids", "count_stock", "report_stock"]),
    });
}

function firstStep({ task: [message] }: BrigadeState): "place_bids" | "count_stock" | typeof END {
  if (message?.type === "phase_directive")
    return message.data.duty === "count" ? "count_stock" : "place_bids";
  return message?.type === "ingredient_request" ? "place_bids" : END;
}
