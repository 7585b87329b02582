import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { entriesOf } from "../edges.ts";
import { laneOf } from "../messages.ts";
import { BrigadeState, SUBGRAPH_INPUT, SUBGRAPH_OUTPUT } from "../state.ts";
import { breakpointsIn, type NodeOptions, toNodes } from "../step.ts";
import { approveBids } from "./approval.ts";
import { countStock, reportStock } from "./auction.ts";
import { placeBids } from "./bid.ts";
import { closeMarket } from "./close.ts";
import { judgeOffers } from "./deals.ts";
import { tendListings } from "./listings.ts";
import { reportTrades } from "./report.ts";
import { settleDoubts } from "./settle.ts";
import { MagazziniState } from "./state.ts";
import { surveyMarket } from "./survey.ts";
import { takeEntries } from "./take.ts";

export const MAGAZZINI_STEPS = {
  approve_bids: approveBids,
  place_bids: placeBids,
  count_stock: countStock,
  report_stock: reportStock,
  judge_offers: judgeOffers,
  survey_market: surveyMarket,
  settle_doubts: settleDoubts,
  take_entries: takeEntries,
  tend_listings: tendListings,
  report_trades: reportTrades,
  close_market: closeMarket,
};

/** Magazzini holds the purse: the auction, the stock and the market. */
export function createMagazzini(options: NodeOptions) {
  const [pickEntry, entries] = entriesOf("magazzini");
  const enter = (state: MagazziniState, config: LangGraphRunnableConfig): string =>
    entries[pickEntry(state)] === "place_bids" && options.needsApproval?.(config)
      ? "approve_bids"
      : pickEntry(state);

  return new StateGraph({
    state: MagazziniState,
    input: BrigadeState.pick({ ...SUBGRAPH_INPUT, plan: true, request: true, bids: true, stock: true }),
    output: BrigadeState.pick({ ...SUBGRAPH_OUTPUT, bids: true, stock: true }),
  })
    .addNode(toNodes<keyof typeof MAGAZZINI_STEPS, MagazziniState>(MAGAZZINI_STEPS, options, "magazzini"))
    .addConditionalEdges(START, enter, { ...entries, approve_bids: "approve_bids" })
    .addConditionalEdges("approve_bids", ({ isApproved }) => (isApproved ? "place_bids" : END), [
      "place_bids",
      END,
    ])
    .addEdge("place_bids", END)
    .addConditionalEdges("count_stock", ({ isCounted }) => (isCounted ? "report_stock" : END), [
      "report_stock",
      END,
    ])
    .addEdge("report_stock", END)
    .addConditionalEdges("judge_offers", afterJudging, ["survey_market", END])
    .addConditionalEdges("survey_market", ({ visit }) => (visit ? "settle_doubts" : END), [
      "settle_doubts",
      END,
    ])
    .addEdge("settle_doubts", "take_entries")
    .addEdge("take_entries", "tend_listings")
    .addEdge("tend_listings", "report_trades")
    .addEdge("report_trades", END)
    .addEdge("close_market", END)
    .compile({ name: "magazzini", interruptBefore: breakpointsIn(MAGAZZINI_STEPS, options) });
}

/** PR waits only for the verdict. All trading stays in the market's lane, one call at a time. */
function afterJudging({ task }: MagazziniState): "survey_market" | typeof END {
  return laneOf(task) === "market" ? "survey_market" : END;
}
