import { END, START, StateGraph } from "@langchain/langgraph";
import { RoleInput, RoleOutput } from "../../memory/state.ts";
import { failSafe, type RoleOptions } from "../stage.ts";
import { consultModel } from "./consult.ts";
import { reachOut } from "./outreach.ts";
import { draftReplies, sendReplies } from "./replies.ts";
import { screenMessages } from "./screen.ts";
import { PrState } from "./state.ts";
import { triage } from "./triage.ts";

const FIRST_STEPS = ["screen_messages", "draft_replies", "reach_out"] as const;

/** PR reads what rivals say and writes our answers. It can move neither money, the menu nor the door. */
export function createPr({ stage, breakpoints }: RoleOptions) {
  return new StateGraph({ state: PrState, input: RoleInput, output: RoleOutput })
    .addNode("screen_messages", stage(failSafe(screenMessages)))
    .addNode("consult_model", stage(failSafe(consultModel)))
    .addNode("triage", stage(failSafe(triage)))
    .addNode("draft_replies", stage(failSafe(draftReplies)))
    .addNode("send_replies", stage(failSafe(sendReplies)))
    .addNode("reach_out", stage(failSafe(reachOut)))
    .addConditionalEdges(START, firstStep, [...FIRST_STEPS])
    .addConditionalEdges("screen_messages", afterScreening, ["consult_model", "triage", END])
    .addEdge("consult_model", "triage")
    .addConditionalEdges("triage", sendIfAny, ["send_replies", END])
    .addConditionalEdges("draft_replies", sendIfAny, ["send_replies", END])
    .addEdge("send_replies", END)
    .addEdge("reach_out", END)
    .compile({
      name: "pr",
      interruptBefore: breakpoints([...FIRST_STEPS, "consult_model", "triage", "send_replies"]),
    });
}

function firstStep({ task: [message] }: PrState): (typeof FIRST_STEPS)[number] {
  if (message?.type === "new_message") return "screen_messages";
  return message?.type === "phase_directive" ? "reach_out" : "draft_replies";
}

function afterScreening({ cases = [] }: PrState): "consult_model" | "triage" | typeof END {
  if (cases.length === 0) return END;
  return cases.some(({ reading }) => reading.kind === "unread") ? "consult_model" : "triage";
}

function sendIfAny({ replies = [] }: PrState): "send_replies" | typeof END {
  return replies.length > 0 ? "send_replies" : END;
}
