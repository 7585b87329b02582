import { END, START, StateGraph } from "@langchain/langgraph";
import { entriesOf } from "../edges.ts";
import { BrigadeState, SUBGRAPH_INPUT, SUBGRAPH_OUTPUT } from "../state.ts";
import { breakpointsIn, type NodeOptions, toNodes } from "../step.ts";
import { consultModel } from "./consult.ts";
import { reachOut } from "./outreach.ts";
import { draftReplies, sendReplies } from "./replies.ts";
import { screenMessages } from "./screen.ts";
import { PrState } from "./state.ts";
import { triage } from "./triage.ts";

export const PR_STEPS = {
  screen_messages: screenMessages,
  consult_model: consultModel,
  triage,
  draft_replies: draftReplies,
  send_replies: sendReplies,
  reach_out: reachOut,
};

/** PR reads what rivals say and writes our answers. It can move neither money, the menu nor the door. */
export function createPr(options: NodeOptions) {
  const [input, output] = [BrigadeState.pick(SUBGRAPH_INPUT), BrigadeState.pick(SUBGRAPH_OUTPUT)];
  return new StateGraph({ state: PrState, input, output })
    .addNode(toNodes(PR_STEPS, options, "pr"))
    .addConditionalEdges(START, ...entriesOf("pr"))
    .addConditionalEdges("screen_messages", afterScreening, ["consult_model", "triage", END])
    .addEdge("consult_model", "triage")
    .addConditionalEdges("triage", sendIfAny, ["send_replies", END])
    .addConditionalEdges("draft_replies", sendIfAny, ["send_replies", END])
    .addEdge("send_replies", END)
    .addEdge("reach_out", END)
    .compile({ name: "pr", interruptBefore: breakpointsIn(PR_STEPS, options) });
}

function afterScreening({ cases = [] }: PrState): "consult_model" | "triage" | typeof END {
  if (cases.length === 0) return END;
  return cases.some(({ reading }) => reading.kind === "unread") ? "consult_model" : "triage";
}

function sendIfAny({ replies = [] }: PrState): "send_replies" | typeof END {
  return replies.length > 0 ? "send_replies" : END;
}
