import { describeLoss } from "../../memory/causes.ts";
import type { Ledger, Ticket, TurnSummary } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import type { Plan } from "../../strategy/plan.ts";

/** Our own rows of one turn. It has a ledger once it is planned, and a summary once it is settled. */
export interface StoredTurn {
  readonly turnId: number;
  readonly ledger: Ledger | undefined;
  /** As it was made before the auction, which is what the turn is judged against. */
  readonly plan: Plan | undefined;
  readonly summary: TurnSummary | undefined;
  /** Oldest first. */
  readonly tickets: readonly Ticket[];
}

export function readTurn(tables: Tables, turnId: number): StoredTurn {
  const [ledger] = tables.turn_books.find({ turnId });
  return {
    turnId,
    ledger,
    plan: ledger?.isLate ? undefined : ledger?.plan,
    summary: tables.turn_summary.find({ turnId })[0],
    tickets: tables.service_log.find({ turnId }, { orderBy: "ticketId" }),
  };
}

export function isUnserved({ outcome }: Ticket): boolean {
  return outcome === "lost" || outcome === "refused";
}

/** Until the turn is settled, and in a memory from before causes were stored, a ticket has at most a note. */
export function whyUnserved(ticket: Ticket): string {
  return (ticket.cause === null && ticket.note) || describeLoss(ticket);
}

/** What its customer paid. */
export function takingsOf({ outcome, paid, price }: Ticket): number {
  return outcome === "served" && paid !== false ? (price ?? 0) : 0;
}
