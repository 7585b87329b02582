import { isEqual } from "es-toolkit";
import type { GameMemory } from "../../memory/memory.ts";
import { isEdited, savedMenu } from "../../nodes/channels.ts";
import { type Outgoing, outgoing } from "../../nodes/messages.ts";
import type { BrigadeState } from "../../nodes/state.ts";

/** A channel that was edited after its reader ran is read again, if the phase still allows it to matter. */
export function rereadEdits({ plan, bids, stock, menu }: BrigadeState, memory: GameMemory): Outgoing[] {
  const { liveState, ledger } = memory;
  if (!ledger || plan?.turn !== liveState.turn) return [];
  if (liveState.phase === "closed_bid" && isEdited(bids, ledger.bids))
    return [outgoing("auction_open", { probe: false })];
  if (liveState.phase !== "waiting" || !ledger.finalPlan) return [];
  const isChanged =
    isEdited(menu, savedMenu(memory)) ||
    !isEqual(stock, liveState.stock) ||
    !isEqual(plan.menu, ledger.plan.menu);
  return isChanged ? [outgoing("state_edited", {})] : [];
}
