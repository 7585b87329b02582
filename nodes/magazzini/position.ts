import { clamp } from "es-toolkit";
import type { Side } from "../../game/tools.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { serviceElapsed } from "../../memory/server-speed.ts";
import { isOpen, unitsOwned } from "../../memory/trades.ts";
import type { Position } from "../../strategy/market.ts";

/** Before the count there is no stock to value, and the auction is far cheaper than any rival. */
export function isMarketOpen({ liveState, ledger }: GameMemory): boolean {
  return Boolean(ledger?.finalPlan) && (liveState.phase === "waiting" || liveState.phase === "serving");
}

/** Nothing is traded on top of a trade whose outcome we do not know. */
export function mayTrade(memory: GameMemory): boolean {
  const isInDoubt = memory.marketCalls.rows.some(({ kind, status }) => kind === "take" && status === "sent");
  return isMarketOpen(memory) && !isInDoubt && !memory.phaseSignal.aborted;
}

export function isListed({ marketCalls }: GameMemory, ingredient: string): boolean {
  return marketCalls.rows.some(
    (call) => call.kind === "list" && call.ingredient === ingredient && isOpen(call),
  );
}

/** Where we stand when we would be on `ourSide` of a trade. */
export function positionOf(memory: GameMemory, ourSide: Side): Position {
  const { ourId, catalog, liveState, ledger, marketCalls } = memory;
  const plan = liveState.phase === "serving" ? ledger?.finalPlan : ledger?.plan;
  if (!plan) throw new Error("there is no plan to value a trade by");
  const traded = marketCalls.rows.map(({ ingredient }) => [
    ingredient,
    Math.max(0, unitsOwned(memory, ingredient)),
  ]);
  const stock = { ...liveState.stock, ...Object.fromEntries(traded) };
  return {
    ourId,
    catalog,
    plan,
    stock,
    balance: Math.max(0, liveState.balance - memory.limits.all.reserve),
    remaining: customersToCome(memory, ourSide),
  };
}

/** Real customers came in the first half of service. We count on that when we buy, and not when we sell. */
function customersToCome(memory: GameMemory, ourSide: Side): number {
  const { liveState } = memory;
  if (liveState.phase !== "serving") return 1;
  if (!liveState.isOpen) return 0;
  const elapsed = serviceElapsed(memory);
  return clamp(ourSide === "BUY" ? 1 - 2 * (elapsed ?? 1) : 1 - (elapsed ?? 0), 0, 1);
}
