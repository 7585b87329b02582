import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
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
  if (market.isStale) sent.push(outgoing("check_market", {}, scaleToServerSpeed(liveState, 250, 25)));
  if (stockMoves(memory) === visit?.stockMoves) return { sent };

  if (liveState.phase === "waiting") sent.push(outgoing("stock_changed", {}));
  if (liveState.phase === "serving") sent.push(outgoing("cook", {}));
  return { sent };
}
