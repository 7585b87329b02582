import { type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { isPending } from "../../memory/deals.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { dishesWanted } from "../../memory/service.ts";
import { isCookable } from "../../memory/tickets.ts";
import { isOpen } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";
import { isMarketOpen } from "./position.ts";

export type Cause = "call" | "order" | "deal" | "listing" | "shortage" | "selling";

function missingFromPlan({ ledger, liveState }: GameMemory): Stock {
  return shortfall(basketUnits(ledger?.plan.bids ?? []), liveState.stock);
}

export function dishesToSave(memory: GameMemory): string[] {
  return dishesWanted(memory.service).filter((dish) => !isCookable(memory, dish));
}

/** The reasons to look at the market now. With none, its list is not read. */
export function causesToLook({ memory, flags }: Dependencies): Cause[] {
  if (!isMarketOpen(memory)) return [];
  const { liveState, marketCalls, deals } = memory;
  const holds: Record<Cause, boolean> = {
    call: marketCalls.rows.some(({ status }) => status === "sent"),
    order: flags.emergencyBuy && liveState.phase === "serving" && dishesToSave(memory).length > 0,
    deal: deals.rows.some(isPending),
    listing: marketCalls.rows.some((call) => call.kind === "list" && isOpen(call)),
    shortage: flags.marketBuying && liveState.phase === "waiting" && totalUnits(missingFromPlan(memory)) > 0,
    selling: flags.marketSelling,
  };
  return (Object.keys(holds) as Cause[]).filter((cause) => holds[cause]);
}
