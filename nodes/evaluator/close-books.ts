import { sumBy } from "es-toolkit";
import { TURN_GRANT } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { noteRestaurants, storeMeals, storeSnapshot } from "../../memory/intel.ts";
import { rememberFailure } from "../../memory/intolerances.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { ofType } from "../../memory/messages.ts";
import { isSeated, type Pass } from "../../memory/pass.ts";
import type { Books } from "../../memory/tables/operating.ts";
import { matchMeals } from "../../memory/tickets.ts";
import { checkTill, takings } from "../../memory/till.ts";
import { isPermanent } from "../../tools/game/http.ts";
import type { House } from "../house.ts";
import type { EvaluatorState } from "./state.ts";

/** Reads how the turn ended, and gives every ticket its last word. */
export async function closeBooks({ task }: EvaluatorState, house: House): Promise<Partial<EvaluatorState>> {
  const { client, memory } = house;
  const { tables, board, phaseSignal: signal } = memory;
  const turn = ofType(task, "phase_directive")[0]?.data.turn ?? -1;
  const [books] = tables.turn_books.find({ turnId: turn });
  if (!books || (board.turn === turn && board.phase !== "stopped")) return {};

  const balance = await closingBalance(turn, house);
  // The server forgets a turn's meals after two more; our own tickets then stand.
  const meals = await client.read.meals(turn, memory.ourId, { signal, retries: Infinity }).catch((error) => {
    if (!isPermanent(error)) throw error;
  });
  const pass = memory.passOf(turn);
  tables.atomically(() => {
    if (meals) {
      matchMeals(memory, pass, meals);
      storeMeals(memory, turn, memory.ourId, meals);
    }
    for (const ticket of pass.tickets.filter(isSeated)) pass.updateTicket(ticket, { outcome: "lost" });
    if (books.won) learnFromUnpaid(memory, pass, books, balance);
    tables.turn_books.put(books.won ? withEarlierAuction(memory, books) : withUnseenAuction(books, balance));
  });
  return { closing: { turn, balance, reputation: board.reputation } };
}

/** When the turn's end was missed, it is a later turn's opening balance less the grants since. */
async function closingBalance(turn: number, { client, memory }: House): Promise<number> {
  const { board, tables, phaseSignal: signal } = memory;
  const next = tables.turn_books
    .find({}, { orderBy: "turnId", descending: true, limit: 3 })
    .findLast(({ turnId }) => turnId > turn);
  if (next) return next.openingBalance - TURN_GRANT * (next.turnId - turn);

  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  const turnsSince = (board.turn ?? turn) - turn;
  if (turnsSince === 0) storeSnapshot(memory, turn, "closing", restaurants);
  return noteRestaurants(memory, restaurants).balance - TURN_GRANT * turnsSince;
}

/** We were away from the auction to the turn's end, so whatever the balance lost went on stock. */
function withUnseenAuction(books: Books, balance: number): Books {
  const auctionCost = Math.max(0, -takings(books, balance));
  return { ...books, auctionCost, won: auctionCost > 0 ? basketUnits(books.bids ?? []) : {} };
}

/** Books opened after the auction start from what it left, so its cost comes from the bid history. */
function withEarlierAuction({ tables, ourId }: GameMemory, books: Books): Books {
  if (books.bids || books.auctionCost > 0 || totalUnits(books.won ?? {}) === 0) return books;
  const filled = tables.intel_all_bids.find({
    turnId: books.turnId,
    restaurantId: ourId,
    status: "COMPLETED",
  });
  const auctionCost = sumBy(filled, ({ quantity, priceForEach }) => quantity * priceForEach);
  return { ...books, auctionCost, openingBalance: books.openingBalance + auctionCost };
}

/** Only when the final balance bears it out, and only where the dish was surely the one ordered. */
function learnFromUnpaid({ tables, catalog }: GameMemory, pass: Pass, books: Books, balance: number): void {
  if (checkTill(pass, books, balance) !== 0) {
    // A server that pays late makes plates look unpaid during service.
    for (const ticket of pass.tickets) if (ticket.paid === false) pass.updateTicket(ticket, { paid: null });
    checkTill(pass, books, balance);
  }
  for (const ticket of pass.tickets) {
    // A plate that the server turned down was counted when that happened.
    const isNews = ticket.paid === false && ticket.refusals === 0;
    if (isNews && ticket.readBy === "exact") rememberFailure(tables, ticket, catalog.byName);
  }
}
