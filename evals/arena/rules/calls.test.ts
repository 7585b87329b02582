import { expect, test } from "vitest";
import { DISH, gameAt, recipes, SPICE, until } from "../testing/play.ts";

const INVALID = expect.stringMatching(/^MCP error -32602: Input validation error: /);
const bids = [{ ingredient: SPICE, bid: 1, quantity: 1 }];
const menuAt = (price) => ({ items: [{ name: DISH, price }] });
const missing = `Missing ingredients: ${Object.keys(recipes[0].ingredients).join(", ")}`;
const CANNOT_OPEN = "Cannot open restaurant during serving phase, you can only close it";

test.each([
  ["speaking", "closed_bid", { bids }, "Cannot place bid in this phase"],
  ["waiting", "closed_bid", { bids }, "Cannot place bid in this phase"],
  ["waiting", "prepare_dish", { dish_name: DISH }, "Cannot prepare dishes outside of serving phase"],
  ["serving", "update_restaurant_is_open", { is_open: true }, CANNOT_OPEN],
  ["serving", "prepare_dish", { dish_name: DISH }, missing],
  ["serving", "serve_dish", { dish_name: DISH, client_id: "1" }, "Invalid restaurant or client ID"],
  ["serving", "save_menu", menuAt(1), "Cannot use save_menu in this phase"],
  ["closed_bid", "closed_bid", { bids: [{ ...bids[0], ingredient: "Air" }] }, "ingredient not found"],
  ["waiting", "execute_transaction", { market_entry_id: 99 }, "Entry not found"],
  ["waiting", "delete_market_entry", { market_entry_id: 99 }, "Entry not found"],
  ["stopped", "send_message", { recipient_id: 2, text: "Hi" }, "Cannot use send_message in this phase"],
  ["waiting", "save_menu", menuAt(0), INVALID],
  ["waiting", "save_menu", menuAt(1001), INVALID],
  ["waiting", "save_menu", menuAt(1.5), INVALID],
  ["waiting", "save_menu", { items: [] }, INVALID],
  ["waiting", "send_message", { recipient_id: 2, text: "x".repeat(1001) }, INVALID],
  ["serving", "serve_dish", { dish_name: DISH, client_id: 1 }, INVALID],
  ["waiting", "constructor", {}, "MCP error -32602: Tool constructor not found"],
  ["waiting", "save_menu", menuAt(1000), undefined],
  ["serving", "update_restaurant_is_open", { is_open: false }, undefined],
])("case %#: in %s, %s", (phase, name, args, refusal) => {
  const { call, seat } = gameAt(phase);
  expect(call(name, args)).toEqual(refusal);
  expect(Object.values(seat.audit.refused).filter(Boolean)).toEqual(refusal ? [1] : []);
});

test("the menu outlasts the turn, and the stock does not", () => {
  const { game, call, seat } = gameAt("waiting");
  seat.stock = { [SPICE]: 3 };
  call("save_menu", menuAt(5));
  until(game, "speaking");
  expect([seat.menu, seat.stock, seat.balance]).toEqual([menuAt(5).items, {}, 3000]);
});
