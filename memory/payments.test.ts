import fc from "fast-check";
import { pino } from "pino";
import { expect, test } from "vitest";
import { isAnotherGame } from "./another-game.ts";
import { openDatabase } from "./database.ts";
import { billFor, emptyLedger } from "./ledger.ts";
import { openMemory } from "./memory.ts";
import { bookedBalance, checkPayments, sales, settlePayments } from "./payments.ts";

const db = openDatabase(":memory:");
const memory = openMemory(db, { server: "test", restaurantId: 1 }, pino({ level: "silent" }));

/** Turn 1 of a new game, opened with 2,000, in which plates at these prices have been served. */
function turnWith(prices, auctionCost = 0) {
  memory.startNewGame();
  const { game } = memory;
  game.enter(1, "serving");
  const ledger = emptyLedger({
    turnId: 1,
    strategy: "",
    openingBalance: 2000,
    plan: { bids: [] },
    isLate: false,
  });
  game.openLedger({ ...ledger, bids: [], won: {}, auctionCost });
  for (const price of prices)
    game.service.updateTicket(game.service.addTicket("Ada", ""), { outcome: "served", price });
  return game;
}

test.each([
  ["all is paid", [100, 300], 400, 100, [true, true], 400, 0],
  ["a fee is taken", [100, 300], 375, 100, [true, true], 400, -25],
  ["a fine equals a price", [100, 300], 100, 100, [null, null], 400, -300],
  ["a plate is unpaid, and reputation falls", [100, 300], 100, 99, [true, false], 100, 0],
  ["one of two like plates is unpaid", [100, 100], 100, 99, [null, null], 100, 0],
])("when %s", (_, prices, taken, reputation, paid, revenue, unexplained) => {
  const { service, ledger } = turnWith(prices);
  const now = { balance: 2000 + taken, reputation };
  checkPayments(service, ledger, now, 100);
  settlePayments(service, ledger, now);
  expect(service.tickets.map((ticket) => ticket.paid)).toEqual(paid);
  expect([sales(service), now.balance - bookedBalance(service, ledger)]).toEqual([revenue, unexplained]);
});

test("a plate that is paid late counts as paid, beside a fee too", () => {
  const { service, ledger } = turnWith([300]);
  checkPayments(service, ledger, { balance: 2000, reputation: 99 }, 100);
  settlePayments(service, ledger, { balance: 2275, reputation: 99 });
  expect([service.tickets[0].paid, sales(service)]).toEqual([true, 300]);
});

test("the auction's bill takes the higher bid first, and is unknown for units that nobody asked for", () => {
  const bids = [1, 3].map((bid) => ({ ingredient: "Salt", bid, quantity: 10 }));
  expect([{ Salt: 12 }, {}, { Salt: 21 }].map((won) => billFor(bids, won))).toEqual([32, 0, undefined]);
});

test("a game that goes on is never split, and one that we have yet to play is told from it", () => {
  const menu = [{ name: "Stew", price: 100 }];
  const books = fc.record({ prices: fc.array(fc.integer({ min: 1, max: 1000 })), cost: fc.nat(2000) });
  fc.assert(
    fc.property(books, fc.integer({ min: 1, max: 50 }), fc.nat(3), ({ prices, cost }, turn, skipped) => {
      const game = turnWith(prices, cost);
      const isAnother = (us) => {
        game.liveState.set({ menu, mayBeAnotherGame: true });
        return isAnotherGame(game, turn + skipped, [{ id: 1, reputation: 100, ...us }]);
      };
      const balance = bookedBalance(game.service, game.ledger) + 1000 * (turn - 1);
      expect(isAnother({ balance, menu })).toBe(false);
      expect(isAnother({ balance: 1000 + 1000 * turn, menu: [] })).toBe(true);
    }),
    { seed: 1, numRuns: 30 },
  );
});
