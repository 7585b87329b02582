import { TURN_GRANT } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits } from "../../game/tools.ts";
import type { PastBid } from "../../game/wire.ts";
import { rememberFailure } from "../../memory/intolerances.ts";
import { billFor, withKnownTiming } from "../../memory/ledger.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { bookedBalance, priceOf, servedTickets, settlePayments } from "../../memory/payments.ts";
import type { ServiceState } from "../../memory/service.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import { advanceCall, callsOf } from "../../memory/trades.ts";
import { type Readers, readBids } from "./records.ts";

// Puts into a finished turn's ledger what a fault kept out of it. Nothing is booked on a guess.

/** `balance` is a later one, so it may hold any number of grants. */
export async function restateAuction(
  found: Ledger,
  service: ServiceState,
  balance: number,
  readers: Readers,
): Promise<Ledger> {
  const { memory } = readers;
  const fits = (cost: number): boolean =>
    (balance - bookedBalance(service, { ...found, auctionCost: cost })) % TURN_GRANT === 0;
  const isPlain = found.won !== null && billFor(found.bids ?? [], found.won) === found.auctionCost;
  const history = isPlain && fits(found.auctionCost) ? [] : await readBids(found.turnId, readers);
  const ours = history?.filter(({ restaurantId }) => restaurantId === memory.ourId) ?? [];

  return memory.tables.atomically(() => {
    const timed = withKnownTiming(memory.tables, found);
    const auction = ours.length > 0 ? byHistory(timed, ours, fits) : byBalance(timed, fits);
    const ledger = withEarlierSales(auction, service);
    if (ledger.turnId === memory.liveState.turn) memory.openLedger(ledger);
    else memory.tables.turn_books.put(ledger);
    return ledger;
  });
}

function byHistory(ledger: Ledger, rows: readonly PastBid[], fits: (cost: number) => boolean): Ledger {
  const toBid = ({ ingredient, quantity, priceForEach: bid }: PastBid): Bid => ({
    ingredient,
    quantity,
    bid,
  });
  const filled = rows.filter(({ status }) => status === "COMPLETED").map(toBid);
  const auctionCost = basketCost(filled);
  // A basket can reach the server and its reply be lost. A cancelled bid may be one that it replaced.
  const bids = ledger.bids ?? rows.filter(({ status }) => status !== "CANCELLED").map(toBid);
  const won = basketUnits(filled);
  // Books that were opened after the auction start from what it left.
  if (ledger.isLate && ledger.auctionCost === 0)
    return { ...ledger, bids, won, auctionCost, openingBalance: ledger.openingBalance + auctionCost };
  if (!ledger.won) return { ...ledger, bids, won, auctionCost };
  // The history may give the units asked for where fewer were won, so our count or the balance must bear it out.
  const units = totalUnits(ledger.won);
  if (units === totalUnits(won) || fits(auctionCost))
    return { ...ledger, bids, auctionCost, won: units > 0 ? ledger.won : won };
  const counted = (ledger.bids ? undefined : billFor(bids, ledger.won)) ?? ledger.auctionCost;
  return { ...ledger, bids, auctionCost: counted };
}

/** With no history, the balance shows a basket that was filled whole or not at all. Any other stays unknown. */
function byBalance(ledger: Ledger, fits: (cost: number) => boolean): Ledger {
  if (ledger.won) return ledger;
  const bids = ledger.bids ?? (ledger.isLate || fits(0) ? [] : ledger.plan.bids);
  const auctionCost = basketCost(bids);
  if (auctionCost > 0 && fits(auctionCost)) return { ...ledger, bids, won: basketUnits(bids), auctionCost };
  return !ledger.bids || fits(0) ? { ...ledger, won: {} } : ledger;
}

/** A meal that was served before these books were opened has no price yet, and its money is in their opening balance. */
function withEarlierSales(ledger: Ledger, service: ServiceState): Ledger {
  const { menu } = ledger.finalPlan ?? ledger.plan;
  const earlier = servedTickets(service).filter(({ price }) => price === null);
  for (const ticket of earlier)
    service.updateTicket(ticket, {
      price: menu.find(({ name }) => name === ticket.interpretedDish)?.price ?? null,
    });
  return ledger.isLate ? { ...ledger, openingBalance: ledger.openingBalance - priceOf(earlier) } : ledger;
}

/** Holds the trades in doubt and the plates against the turn's closing balance. Returns what is left unexplained. */
export function settleMoney(
  memory: GameMemory,
  service: ServiceState,
  ledger: Ledger,
  closing: { balance: number; reputation: number },
): number {
  const { tables, catalog } = memory;
  const { turnId } = ledger;
  // Each trade that is booked stores a new ledger.
  const current = (): Ledger => tables.turn_books.find({ turnId })[0] ?? ledger;
  const unexplained = (): number => closing.balance - bookedBalance(service, current());
  return tables.atomically(() => {
    for (const call of callsOf(memory, turnId).rows.filter(({ status }) => status === "unknown")) {
      const money = call.side === "BUY" ? -call.price : call.price;
      if (unexplained() === 0) advanceCall(memory, call, "failed");
      else if (unexplained() === money) advanceCall(memory, call, "traded");
    }
    settlePayments(service, current(), closing);
    for (const ticket of service.tickets) {
      // A plate that the server turned down was counted when that happened, and a guessed dish may have been wrong.
      const isNews = ticket.paid === false && ticket.refusals === 0 && ticket.readBy === "exact";
      if (isNews) rememberFailure(tables, ticket, catalog.byName);
    }
    return unexplained();
  });
}
