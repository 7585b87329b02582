import { sumBy } from "es-toolkit";
import { TURN_GRANT } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { noteRestaurants, storeMeals, storeSnapshot } from "../../memory/intel.ts";
import { rememberFailure } from "../../memory/intolerances.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { checkPayments, takings } from "../../memory/payments.ts";
import { isSeated, type ServiceState } from "../../memory/service.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import { matchMeals } from "../../memory/tickets.ts";
import { isPermanent } from "../../tools/game/request-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { ofType } from "../messages.ts";
import type { EvaluatorState, EvaluatorUpdate } from "./state.ts";

/** Reads how the turn ended, and gives every ticket its last word. */
export async function closeBooks({ task }: EvaluatorState, deps: Dependencies): Promise<EvaluatorUpdate> {
  const { client, memory } = deps;
  const { tables, liveState, phaseSignal: signal } = memory;
  const turn = ofType(task, "turn_ended")[0]?.data.turn ?? -1;
  const [ledger] = tables.turn_books.find({ turnId: turn });
  const isUnderWay = liveState.turn === turn && liveState.phase !== "stopped";
  if (!ledger || isUnderWay || tables.turn_summary.count({ turnId: turn }) > 0) return {};

  const balance = await closingBalance(turn, deps);
  // The server forgets a turn's meals after two more; our own tickets then stand.
  const meals = await client.read.meals(turn, memory.ourId, { signal, retries: Infinity }).catch((error) => {
    if (!isPermanent(error)) throw error;
  });
  const service = memory.serviceOf(turn);
  tables.atomically(() => {
    if (meals) {
      matchMeals(memory, service, meals);
      storeMeals(memory, turn, memory.ourId, meals);
    }
    for (const ticket of service.tickets.filter(isSeated)) service.updateTicket(ticket, { outcome: "lost" });
    if (ledger.won) learnFromUnpaid(memory, service, ledger, balance);
    tables.turn_books.put(
      ledger.won ? withEarlierAuction(memory, ledger) : withUnseenAuction(ledger, balance),
    );
  });
  return { closing: { turn, balance, reputation: liveState.reputation } };
}

/** When the turn's end was missed, it is a later turn's opening balance less the grants since. */
async function closingBalance(turn: number, { client, memory }: Dependencies): Promise<number> {
  const { liveState, tables, phaseSignal: signal } = memory;
  const next = tables.turn_books
    .find({}, { orderBy: "turnId", descending: true, limit: 3 })
    .findLast(({ turnId }) => turnId > turn);
  if (next) return next.openingBalance - TURN_GRANT * (next.turnId - turn);

  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  const turnsSince = (liveState.turn ?? turn) - turn;
  if (turnsSince === 0) storeSnapshot(memory, turn, "closing", restaurants);
  return noteRestaurants(memory, restaurants).balance - TURN_GRANT * turnsSince;
}

/** We were away from the auction to the turn's end, so whatever the balance lost went on stock. */
function withUnseenAuction(ledger: Ledger, balance: number): Ledger {
  const auctionCost = Math.max(0, -takings(ledger, balance));
  return { ...ledger, auctionCost, won: auctionCost > 0 ? basketUnits(ledger.bids ?? []) : {} };
}

/** Books opened after the auction start from what it left, so its cost comes from the bid history. */
function withEarlierAuction({ tables, ourId }: GameMemory, ledger: Ledger): Ledger {
  if (ledger.bids || ledger.auctionCost > 0 || totalUnits(ledger.won ?? {}) === 0) return ledger;
  const filled = tables.intel_all_bids.find({
    turnId: ledger.turnId,
    restaurantId: ourId,
    status: "COMPLETED",
  });
  const auctionCost = sumBy(filled, ({ quantity, priceForEach }) => quantity * priceForEach);
  return { ...ledger, auctionCost, openingBalance: ledger.openingBalance + auctionCost };
}

/** Only when the final balance bears it out, and only where the dish was surely the one ordered. */
function learnFromUnpaid(
  { tables, catalog }: GameMemory,
  service: ServiceState,
  ledger: Ledger,
  balance: number,
): void {
  if (checkPayments(service, ledger, balance) !== 0) {
    // A server that pays late makes plates look unpaid during service.
    for (const ticket of service.tickets)
      if (ticket.paid === false) service.updateTicket(ticket, { paid: null });
    checkPayments(service, ledger, balance);
  }
  for (const ticket of service.tickets) {
    // A plate that the server turned down was counted when that happened.
    const isNews = ticket.paid === false && ticket.refusals === 0;
    if (isNews && ticket.readBy === "exact") rememberFailure(tables, ticket, catalog.byName);
  }
}
