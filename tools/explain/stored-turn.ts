import type { Ledger, Ticket, TurnSummary } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";

/** Our own rows of one turn. It has a ledger once it is planned, and a summary once it is settled. */
export interface StoredTurn {
  readonly turnId: number;
  readonly ledger: Ledger | undefined;
  readonly summary: TurnSummary | undefined;
  /** Oldest first. */
  readonly tickets: readonly Ticket[];
}

export function readTurn(tables: Tables, turnId: number): StoredTurn {
  return {
    turnId,
    ledger: tables.turn_books.find({ turnId })[0],
    summary: tables.turn_summary.find({ turnId })[0],
    tickets: tables.service_log.find({ turnId }, { orderBy: "ticketId" }),
  };
}

/** What its customer paid. */
export function takingsOf({ outcome, paid, price }: Ticket): number {
  return outcome === "served" && paid !== false ? (price ?? 0) : 0;
}
