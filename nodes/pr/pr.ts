import { END, START, StateGraph } from "@langchain/langgraph";
import { ofType } from "../../memory/messages.ts";
import { BrigadeState, type BrigadeUpdate, RoleInput, RoleOutput } from "../../memory/state.ts";
import type { House } from "../house.ts";
import { failSafe, type RoleOptions } from "../stage.ts";

/** PR keeps the record of what rivals say. */
export function createPr({ stage, breakpoints }: RoleOptions) {
  return new StateGraph({ state: BrigadeState, input: RoleInput, output: RoleOutput })
    .addNode("log_messages", stage(failSafe(logMessages)))
    .addEdge(START, "log_messages")
    .addEdge("log_messages", END)
    .compile({ name: "pr", interruptBefore: breakpoints(["log_messages"]) });
}

function logMessages({ task }: BrigadeState, { memory }: House): BrigadeUpdate {
  memory.tables.messages_log.putAll(
    ofType(task, "new_message").map(({ data: { senderId, senderName, text } }) => ({
      turnId: memory.board.turn ?? 0,
      counterpartId: senderId,
      counterpartName: senderName,
      direction: "IN",
      text,
      verdict: "logged",
      timestamp: Date.now(),
    })),
  );
  return {};
}
