import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { gameAt, SPICE, until } from "../testing/play.ts";
import { advanceTo } from "./clock.ts";
import { readMarket } from "./reads.ts";
import { teamOf } from "./table.ts";

const entry = (side, change) => ({ side, ingredient_name: SPICE, quantity: 3, price: 30, ...change });

function market(side) {
  const { game, call, seat } = gameAt("waiting");
  for (const team of game.state.teams) team.stock = { [SPICE]: 5 };
  call("create_market_entry", entry(side));
  const status = () => readMarket(game).body[0].status;
  return { game, call, seat, status, id: { market_entry_id: game.state.entries[0].id } };
}

test.each([
  ["SELL", [2028, 2], [1970, 8]],
  ["BUY", [1968, 8], [2030, 2]],
])("a %s entry costs 2, and trades once, at its total price", (side, ...after) => {
  const { game, call, id, status } = market(side);
  expect([1, 2, 2].map((seat) => call("execute_transaction", id, seat))).toEqual([
    "Cannot execute your own entry",
    undefined,
    "Entry not found",
  ]);
  expect(game.state.teams.map(({ balance, stock }) => [balance, stock[SPICE]])).toEqual(after);
  expect(status()).toBe("closed");
});

test.each([
  [entry("SELL"), "Insufficient ingredients"],
  [entry("BUY", { price: 1999 }), "Insufficient funds"],
  [entry("BUY", { ingredient_name: "Air" }), "ingredient not found"],
])("%j is refused, at no fee", (args, refusal) => {
  const { call, seat } = gameAt("waiting");
  expect([call("create_market_entry", args), seat.balance]).toEqual([refusal, 2000]);
});

test("goods are checked again when an entry is taken", () => {
  const { call, seat, id } = market("SELL");
  seat.stock = {};
  expect(call("execute_transaction", id, 2)).toBe("Insufficient ingredients");
});

test("only its owner withdraws an entry", () => {
  const { call, id, status } = market("SELL");
  expect([call("delete_market_entry", id, 2), status()]).toEqual(["Entry not found", "active"]);
  expect([call("delete_market_entry", id), status()]).toEqual([undefined, "cancelled"]);
});

test("an entry is announced, and expires with the turn", () => {
  const { game, status } = market("SELL");
  expect(until(game, "stopped")[0]).toMatchObject({ type: "message", data: { sender: "server" } });
  expect(status()).toBe("cancelled");
});

const stated = { side: "SELL", ingredient: SPICE, quantity: 4, price: 40 };

test.each([
  [`We buy 4 ${SPICE} for 30 in total`, stated, [30, 40]],
  [`We buy 2 ${SPICE} for 20 in total`, stated, [20]],
  [`We buy 4 ${SPICE} for 19 in total`, stated, [40]],
  [`We buy 9 ${SPICE} for 90 in total`, stated, [40]],
  ["Tell me more", stated, [40]],
  [`We buy 4 ${SPICE} for 39 in total`, { ...stated, price: 400 }, [400]],
])("case %#: over many seeds, the prices that a rival lists after %j", (text, listed, prices) => {
  const seen = range(12).map((seed) => {
    const { game, call } = gameAt("waiting", { seed, seats: [1], rivals: 1 });
    Object.assign(teamOf(game, 2), { balance: 10, stock: { [SPICE]: 9 } });
    game.state.offers.push({ from: 2, to: 1, stated, listed });
    call("send_message", { recipient_id: 2, text });
    advanceTo(game, game.state.now + 2000);
    return game.state.entries[0].price;
  });
  expect(new Set(seen)).toEqual(new Set(prices));
});
