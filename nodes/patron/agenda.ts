import { isEqual } from "es-toolkit";
import { describeOrders } from "../../game/standing-orders.ts";
import { unclosedTurns } from "../../memory/ledger.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { callsOf, isOpen } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, type Outgoing, outgoing } from "../messages.ts";
import { byMessage } from "../step.ts";

/** The Patron sets the work that an event calls for. */
export const agenda = byMessage<"agenda">({
  phase_change: workFor,
  standing_orders: takeOrders,
  other_event: noteUnknownEvent,
});

/** What a phase calls for, less what the ledger shows as done. So a phase can be entered late, or twice. */
function workFor(
  { turn, phase, mayBeBidding }: DataOf<"phase_change">,
  { memory }: Dependencies,
): Outgoing[] {
  const { liveState, ledger } = memory;
  if (liveState.turn !== turn || liveState.phase !== phase) return [];
  const plan = ledger ? [] : [outgoing("turn_started", { turn })];
  const count = outgoing("auction_closed", {});
  const intel = outgoing("gather_intel", { turn });

  switch (phase) {
    case "speaking": {
      const probe = mayBeBidding && !ledger?.bids ? [outgoing("auction_open", { probe: true })] : [];
      return [...plan, ...probe, ...closeBooksUpTo(turn - 1, memory)];
    }
    case "closed_bid":
      if (ledger?.isLate === null && liveState.announcedAt !== null) memory.updateLedger({ isLate: false });
      // A new plan leads to the bids by way of the Chef's request.
      return ledger && !ledger.bids ? [outgoing("auction_open", { probe: false })] : plan;
    case "waiting":
      return [...plan, count, intel];
    case "serving": {
      const checks = (["check_meals", "check_kitchen", "check_market"] as const).map((type) =>
        outgoing(type, {}),
      );
      return [...plan, ...(ledger?.finalPlan ? [] : [count]), intel, ...checks];
    }
    case "stopped":
      return [...closeBooksUpTo(turn, memory), outgoing("close_market", { turn, isAwaited: false })];
  }
}

function closeBooksUpTo(last: number, memory: GameMemory): Outgoing[] {
  const unclosed = unclosedTurns(memory.tables, last);
  // An entry that may have traded goes into the books before they are closed.
  const trading = unclosed.filter((turn) => callsOf(memory, turn).rows.some(isOpen));
  if (trading.length > 0) return trading.map((turn) => outgoing("close_market", { turn, isAwaited: true }));
  const isDue = unclosed.length > 0 || (last > 0 && memory.tables.turn_summary.count({ turnId: last }) === 0);
  return isDue ? [outgoing("turn_ended", { turn: last })] : [];
}

/** After a restart the orders are as they were, but their strategy has yet to be loaded. */
function takeOrders({ orders }: DataOf<"standing_orders">, { memory, log }: Dependencies): Outgoing[] {
  const isNew = !isEqual(orders, memory.limits.orders);
  memory.limits.set({ orders });
  const phrases = describeOrders(orders);
  if (isNew || phrases.length > 0) log.info(`standing orders: ${phrases.join("; ") || "none"}`);
  return isNew || orders.strategy ? [outgoing("limits_changed", {})] : [];
}

function noteUnknownEvent({ name }: DataOf<"other_event">, { memory }: Dependencies): Outgoing[] {
  memory.notify({
    kind: "unknown_event",
    subject: name,
    text: `The server sent an event that Opuscoli does not know: ${JSON.stringify(name)}. It is recorded and ignored. If it needs an answer, add an extension for it.`,
  });
  return [];
}
