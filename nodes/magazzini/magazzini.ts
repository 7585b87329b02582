import { END, START, StateGraph } from "@langchain/langgraph";
import { RoleInput, RoleOutput } from "../../memory/state.ts";
import { failSafe, type RoleOptions } from "../stage.ts";
import { approveBids } from "./approval.ts";
import { countStock, placeBids, reportStock } from "./auction.ts";
import { closeMarket } from "./close.ts";
import { judgeOffers } from "./deals.ts";
import { tendListings } from "./listings.ts";
import { reportTrades } from "./report.ts";
import { settleDoubts } from "./settle.ts";
import { MagazziniState } from "./state.ts";
import { surveyMarket } from "./survey.ts";
import { takeEntries } from "./take.ts";

const FIRST_STEPS = [
  "approve_bids",
  "place_bids",
  "count_stock",
  "judge_offers",
  "survey_market",
  "close_market",
] as const;
const LATER_STEPS = [
  "report_stock",
  "settle_doubts",
  "take_entries",
  "tend_listings",
  "report_trades",
] as const;

/** Magazzini holds the purse: the auction, the stock and the market. */
export function createMagazzini({ stage, breakpoints, needsApproval }: RoleOptions) {
  return new StateGraph({ state: MagazziniState, input: RoleInput, output: RoleOutput })
    .addNode("approve_bids", stage(failSafe(approveBids)))
    .addNode("place_bids", stage(failSafe(placeBids)))
    .addNode("count_stock", stage(failSafe(countStock)))
    .addNode("report_stock", stage(failSafe(reportStock)))
    .addNode("judge_offers", stage(failSafe(judgeOffers)))
    .addNode("survey_market", stage(failSafe(surveyMarket)))
    .addNode("settle_doubts", stage(failSafe(settleDoubts)))
    .addNode("take_entries", stage(failSafe(takeEntries)))
    .addNode("tend_listings", stage(failSafe(tendListings)))
    .addNode("report_trades", stage(failSafe(reportTrades)))
    .addNode("close_market", stage(failSafe(closeMarket)))
    .addConditionalEdges(START, (state, config) => firstStep(state, needsApproval?.(config)), [
      ...FIRST_STEPS,
    ])
    .addEdge("approve_bids", "place_bids")
    .addEdge("place_bids", END)
    .addEdge("count_stock", "report_stock")
    .addEdge("report_stock", END)
    .addEdge("judge_offers", "survey_market")
    .addConditionalEdges("survey_market", ({ visit }) => (visit ? "settle_doubts" : END), [
      "settle_doubts",
      END,
    ])
    .addEdge("settle_doubts", "take_entries")
    .addEdge("take_entries", "tend_listings")
    .addEdge("tend_listings", "report_trades")
    .addEdge("report_trades", END)
    .addEdge("close_market", END)
    .compile({ name: "magazzini", interruptBefore: breakpoints([...FIRST_STEPS, ...LATER_STEPS]) });
}

function firstStep({ task: [message] }: MagazziniState, needsApproval = false): (typeof FIRST_STEPS)[number] {
  const bidding = needsApproval ? "approve_bids" : "place_bids";
  switch (message?.type) {
    case "phase_directive":
      return message.data.duty === "count" ? "count_stock" : bidding;
    case "ingredient_request":
      return bidding;
    case "trade_proposal":
    case "menu_finalized":
    case "check_market":
      return "judge_offers";
    case "close_market":
      return "close_market";
    default:
      return "survey_market";
  }
}
