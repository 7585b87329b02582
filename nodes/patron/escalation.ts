import { isTrusted } from "../../memory/deals.ts";
import { type MessageOf, type Outgoing, send } from "../../memory/messages.ts";
import type { House } from "../house.ts";

export function decideEscalation(
  { turn, rivalId, topic }: MessageOf<"strategic_escalation">["data"],
  { memory }: House,
): Outgoing[] {
  const isWelcome = topic === "alliance" && isTrusted(memory.tables, rivalId, turn);
  return [send("strategic_decision", { turn, rivalId, answer: isWelcome ? "trade_only" : "decline" })];
}
