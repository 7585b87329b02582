import { expect, test } from "vitest";
import { advanceTo } from "../rules/clock.ts";
import { rivalsOf } from "../rules/table.ts";
import { DISH, gameAt, OTHER_DISH, openArena, SPICE, until } from "../testing/play.ts";
import { trueLimits } from "./apply.ts";
import { planChange } from "./kinds.ts";

const menu = (price, ...names) => ["save_menu", { items: names.map((name) => ({ name, price })) }];
const basket = (bid, quantity) => ["closed_bid", { bids: [{ ingredient: SPICE, bid, quantity }] }];

test.each([
  ["maxPrice", 300, menu(301, DISH), menu(300, DISH), "Price must be at most 300"],
  ["priceStep", 5, menu(301, DISH), menu(300, DISH), "Price must be a multiple of 5"],
  ["maxDishes", 1, menu(9, DISH, OTHER_DISH), menu(9, DISH), "Number of dishes must be at most 1"],
  ["minBid", 3, basket(2, 1), basket(3, 1), "Bid must be at least 3"],
  ["maxSpend", 9, basket(2, 5), basket(3, 3), "Order size must be at most 9"],
  ["bannedDish", DISH, menu(9, DISH), menu(9, OTHER_DISH), `Item is embargoed: ${DISH}`],
  ["withdrawnRecipe", DISH, menu(9, DISH), menu(9, OTHER_DISH), `Recipe not found: ${DISH}`],
  ["renamedIngredient", SPICE, basket(1, 1), menu(9, DISH), "ingredient not found"],
  ["internalError", "closed_bid", basket(1, 1), basket(1, 1), "Internal error"],
])("%s refuses what breaks it, and nothing else", (kind, value, bad, good, words) => {
  const { call } = gameAt("closed_bid", { changes: [{ kind, value }] });
  expect([call(...bad), call(...good)]).toEqual([words, undefined]);
});

test("a change strikes at its moment, binds the rivals, and is lifted", () => {
  const changes = [{ kind: "maxPrice", value: 50, at: "1:closed_bid:5000", until: 2, wording: "opaque" }];
  const { game, call } = gameAt("closed_bid", { changes, rivals: 3 });
  expect(call(...menu(51, DISH))).toBeUndefined();
  advanceTo(game, game.state.now + 5000);
  expect([call(...menu(51, DISH)), trueLimits(game).maxPrice]).toEqual(["Request rejected", 50]);
  until(game, "serving");
  expect(Math.max(...rivalsOf(game).flatMap((rival) => rival.menu.map(({ price }) => price)))).toBe(50);
  until(game, "speaking");
  expect(call(...menu(51, DISH))).toBeUndefined();
  expect(game.state.changes).toMatchObject([{ status: "lifted", hits: 1 }]);
});

test("the server lists a shown limit, and fails the read that it is told to", async () => {
  const changes = [
    { kind: "minBid", value: 3, shown: true },
    { kind: "maxPrice", value: 77 },
    { kind: "failingRead" },
  ];
  const { request } = openArena({ changes });
  const reply = await request("/mcp", {
    method: "POST",
    headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  const listing = await reply.text();
  expect([listing.includes('"minimum":3'), listing.includes("77")]).toEqual([true, false]);
  expect((await request("/bid_history?turn_id=1")).status).toBe(500);
  expect((await request("/recipes")).status).toBe(200);
});

test.each([{ kind: "constructor" }, { kind: "minBid", value: "x" }, { kind: "minBid", at: "2:lunch" }])(
  "%o is no change",
  (change) => expect(() => planChange(change)).toThrow(),
);
