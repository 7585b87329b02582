import type { GameMemory } from "../../memory/memory.ts";
import { type MessageOf, type Outgoing, send } from "../../memory/messages.ts";
import { callsOf, isOpen } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";

type Directive = MessageOf<"phase_directive">["data"];

/** What a phase calls for, less what the books show as done. So a phase can be entered late, or twice. */
export function agenda(
  change: MessageOf<"phase_change">["data"],
  { memory, flags }: Dependencies,
): Outgoing[] {
  const { liveState, ledger } = memory;
  const { turn, phase } = change;
  if (liveState.turn !== turn || liveState.phase !== phase) return [];

  const direct = (to: Directive["to"], duty: Directive["duty"]): Outgoing =>
    send("phase_directive", { to, turn, duty });
  const settle = (): Outgoing[] =>
    unsettledTurns(memory)
      .filter((turnId) => turnId < turn || phase === "stopped")
      .map((turnId) =>
        // An entry that may have traded goes into the books before they are closed.
        callsOf(memory, turnId).rows.some(isOpen)
          ? send("close_market", { turn: turnId, isAwaited: true })
          : send("phase_directive", { to: "evaluator", turn: turnId, duty: "settle" }),
      );
  const plan = ledger ? [] : [send("turn_started", { turn })];
  const intel = send("gather_intel", { turn });

  switch (phase) {
    case "speaking": {
      const probe = change.mayBeBidding && !ledger?.bids ? [direct("magazzini", "probe")] : [];
      return [...plan, ...probe, ...settle()];
    }
    case "closed_bid":
      // A new plan leads to the bids by way of the Chef's request.
      return ledger && !ledger.bids ? [direct("magazzini", "bid")] : plan;
    case "waiting":
      return [
        ...plan,
        direct("magazzini", "count"),
        intel,
        ...(flags.proactiveOutreach ? [direct("pr", "outreach")] : []),
      ];
    case "serving": {
      const count = ledger?.finalPlan ? [] : [direct("magazzini", "count")];
      return [
        ...plan,
        ...count,
        intel,
        send("check_meals", {}),
        send("check_kitchen", {}),
        send("check_market", {}),
      ];
    }
    case "stopped":
      return [...settle(), send("close_market", { turn, isAwaited: false })];
  }
}

function unsettledTurns({ tables }: GameMemory): number[] {
  return tables.turn_books
    .find({}, { orderBy: "turnId", descending: true, limit: 3 })
    .map(({ turnId }) => turnId)
    .filter((turnId) => tables.turn_summary.count({ turnId }) === 0)
    .reverse();
}
