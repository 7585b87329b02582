import { sumBy } from "es-toolkit";
import type { Restaurant } from "../game/wire.ts";
import type { ServiceState } from "./service.ts";
import type { Ledger, Ticket, TurnSummary } from "./tables/operating.ts";

type Standing = Pick<Restaurant, "balance" | "reputation">;

/** A turn's part in the game's profit. Unlike `margin`, it is there for each of the turns that an outage ran together. */
export function bookedProfit({ revenue, cost, unexplained, margin }: TurnSummary): number {
  return margin ?? revenue - (cost ?? 0) + (unexplained ?? 0);
}

export function priceOf(tickets: readonly Ticket[]): number {
  return sumBy(tickets, ({ price }) => price ?? 0);
}

export function servedTickets({ tickets }: ServiceState): Ticket[] {
  return tickets.filter(({ outcome }) => outcome === "served");
}

/** What customers have paid, going by the plates. */
export function sales(service: ServiceState): number {
  return (
    priceOf(servedTickets(service).filter(({ paid }) => paid !== false)) - (service.lastCheck?.unpaid ?? 0)
  );
}

/** What the balance should be. Whatever the server's differs by is unexplained. */
export function bookedBalance(service: ServiceState, ledger: Ledger): number {
  return (
    ledger.openingBalance - ledger.auctionCost - ledger.marketCost + ledger.marketIncome + sales(service)
  );
}

/**
 * A tool's success does not prove payment; the balance does. Marks the plates served since the last check as paid or
 * not. A fee can equal a price, so a shortfall is laid to a plate only if the server refused it or reputation fell too.
 */
export function checkPayments(
  service: ServiceState,
  ledger: Ledger,
  now: Standing,
  reputationBefore: number,
): void {
  const last = service.lastCheck ?? {
    reputation: reputationBefore,
    unexplained: 0,
    unpaid: 0,
    served: new Set(),
  };
  const served = servedTickets(service);
  const fresh = served.filter((ticket) => ticket.paid === null && !last.served.has(ticket));
  const unexplained = now.balance - bookedBalance(service, ledger);
  const short = last.unexplained - unexplained;

  const isDispleased = now.reputation < last.reputation || now.reputation === 0;
  const suspects = fresh.filter(({ refusals }) => isDispleased || refusals > 0);
  const isAll = short === priceOf(suspects);
  const fitting = short <= 0 ? [] : isAll ? suspects : suspects.filter(({ price }) => price === short);
  const isNamed = isAll || fitting.length === 1;
  const explained = fitting.length > 0 ? short : 0;
  for (const ticket of fresh) {
    if (!fitting.includes(ticket)) {
      if (short - explained < (ticket.price ?? 0)) service.updateTicket(ticket, { paid: true });
    } else if (isNamed) service.updateTicket(ticket, { paid: false });
  }
  service.lastCheck = {
    reputation: now.reputation,
    unexplained: unexplained + explained,
    unpaid: last.unpaid + (isNamed ? 0 : explained),
    served: new Set(served),
  };
}

/** The last word, once the turn's closing balance is known. */
export function settlePayments(service: ServiceState, ledger: Ledger, closing: Standing): void {
  checkPayments(service, ledger, closing, closing.reputation);
  const unexplained = (): number => closing.balance - bookedBalance(service, ledger);
  const markPaid = (tickets: readonly Ticket[]): void => {
    for (const ticket of tickets) service.updateTicket(ticket, { paid: true });
  };
  // A server that pays late makes plates look unpaid during service.
  const inferred = servedTickets(service).filter(({ paid, refusals }) => paid === false && refusals === 0);
  const owed = priceOf(inferred) + (service.lastCheck?.unpaid ?? 0);
  if (unexplained() > owed / 2) {
    markPaid(inferred);
    service.lastCheck = undefined;
  }
  if (unexplained() === 0 && !service.lastCheck?.unpaid)
    markPaid(servedTickets(service).filter(({ paid }) => paid === null));
}
