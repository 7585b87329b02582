import { isEqual, pick } from "es-toolkit";
import { basketUnits, type MenuItem } from "../game/tools.ts";
import type { GameMemory } from "../memory/memory.ts";
import type { Ticket } from "../memory/tables/operating.ts";
import type { BrigadeState, ShownTicket, Update } from "./state.ts";

export function clockOf({ gameId, liveState }: GameMemory): BrigadeState["clock"] {
  return { game: gameId, turn: liveState.turn, phase: liveState.phase };
}

/** Fills the turn's channels when the thread does not hold this turn: it is new, or its checkpoint was lost. */
export function openTurn({ plan, notes, nudge }: BrigadeState, memory: GameMemory): Update {
  const { ledger, liveState, tables } = memory;
  // A plan with no ledger is not this game's: the checkpoints may have outlived their memory.
  if (ledger && plan?.turn === liveState.turn) return {};
  const [last] = tables.turn_summary.find({ turnId: (liveState.turn ?? 0) - 1 });
  return {
    plan: ledger?.plan,
    request: ledger && basketUnits(ledger.plan.bids),
    bids: ledger?.bids ?? [],
    stock: liveState.stock,
    menu: savedMenu(memory),
    notes: notes ?? last?.notes,
    nudge: nudge ?? last?.nudge,
  };
}

export function pricesOf(menu: readonly MenuItem[]): MenuItem[] {
  return menu.map((item) => pick(item, ["name", "price"]));
}

export function savedMenu({ ledger }: GameMemory): MenuItem[] {
  return pricesOf(ledger?.finalPlan?.menu ?? []);
}

/** Whether a person has changed a list since its role wrote it. An empty one has yet to be written. */
export function isEdited<Item>(
  channel: Item[] | undefined,
  written: readonly Item[] | null,
): channel is Item[] {
  return channel !== undefined && channel.length > 0 && !isEqual(channel, written);
}

export function showTickets({ tables }: GameMemory, tickets: readonly Ticket[]): ShownTicket[] {
  return tickets.map((ticket) => ({
    ...ticket,
    calls: tables.tool_calls
      .find({ turnId: ticket.turnId, ticketId: ticket.ticketId })
      .map((call) => pick(call, ["tool", "args", "status", "reason"])),
  }));
}
