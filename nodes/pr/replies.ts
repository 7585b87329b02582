import type { GameMemory } from "../../memory/memory.ts";
import type { Dependencies } from "../dependencies.ts";
import type { Message } from "../messages.ts";
import { rivalNames } from "./directory.ts";
import { LIMITS } from "./limits.ts";
import type { PrState, PrUpdate, Reply } from "./state.ts";
import { REFUSAL, STRATEGIC, termsLetter } from "./templates.ts";

/** Puts Magazzini's and the Patron's decisions into words. */
export function draftReplies({ task }: PrState, { memory }: Dependencies): PrUpdate {
  return { replies: task.flatMap((message) => draft(message, memory) ?? []) };
}

function draft({ type, data }: Message, { deals }: GameMemory): Reply | undefined {
  if (type === "strategic_decision") {
    return {
      turn: data.turn,
      counterpartId: data.rivalId,
      text: STRATEGIC[data.answer],
      verdict: data.answer,
    };
  }
  if (type !== "trade_decision") return undefined;
  const deal = deals.rows.find(({ turnId, position }) => turnId === data.turn && position === data.deal);
  if (!deal) return undefined;
  const to = { turn: data.turn, counterpartId: deal.counterpartId, deal: deal.position };
  if (data.answer === "refuse")
    return deal.origin === "message" ? { ...to, text: REFUSAL, verdict: "refuse" } : undefined;
  const verdict = deal.origin === "outreach" ? "outreach" : data.answer;
  return { ...to, text: termsLetter(verdict, deal), verdict };
}

/** Each reply is logged first and tried once, so that neither a lost answer nor a crash repeats it. */
export async function sendReplies(
  { replies = [] }: PrState,
  { client, memory }: Dependencies,
): Promise<PrUpdate> {
  const { liveState, mail, deals } = memory;
  const names = rivalNames(memory);

  async function deliver(reply: Reply): Promise<boolean> {
    const { turn, counterpartId, text, verdict } = reply;
    const mayWrite = turn === liveState.turn && liveState.phase !== null && liveState.phase !== "stopped";
    if (!mayWrite || mail.count("OUT", reply) >= LIMITS.repliesPerSender) return false;
    mail.log([
      { counterpartId, counterpartName: names.get(counterpartId) ?? "", direction: "OUT", text, verdict },
    ]);
    const { status } = await client.call({
      name: "send_message",
      args: { recipient_id: counterpartId, text },
    });
    return status === "done";
  }

  for (const reply of replies) {
    if (await deliver(reply)) continue;
    // A rival that may not have heard our yes has promised nothing.
    const deal = deals.rows.find(({ turnId, position }) => turnId === reply.turn && position === reply.deal);
    if (deal?.status === "agreed") deals.update(deal, { status: "offered" });
  }
  return {};
}
