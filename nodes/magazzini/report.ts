import type { GameMemory } from "../../memory/memory.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Dependencies } from "../dependencies.ts";
import { missingFromPlan } from "./causes.ts";
import { reviewDeals } from "./deals.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";

export function stockMoves({ marketCalls }: GameMemory): number {
  return marketCalls.rows.filter(({ status }) => status === "traded" || status === "withdrawn").length;
}

/** Only a visit that moved stock is reported, so the menu that the Chef then saves starts no further round. */
export function reportTrades({ visit }: MagazziniState, { memory }: Dependencies): MagazziniUpdate {
  const { liveState, market, marketCalls } = memory;
  reviewDeals(memory);
  const sent: Outgoing[] = [];
  if (marketCalls.rows.some(({ status }) => status === "sent")) market.isStale = true;
  if (market.isStale) sent.push(send("check_market", {}, scaleToServerSpeed(liveState, 250, 25)));
  if (stockMoves(memory) === visit?.stockMoves) return { sent };

  if (liveState.phase === "waiting")
    sent.push(send("ingredient_report", { missing: missingFromPlan(memory) }));
  if (liveState.phase === "serving") sent.push(send("cook", {}));
  return { stock: liveState.stock, sent };
}
