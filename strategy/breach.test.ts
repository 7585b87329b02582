import { expect, it } from "vitest";
import { createCatalog } from "../game/catalog.ts";
import { combineLimits } from "../game/limits.ts";
import { isWithinLimits } from "./breach.ts";

const catalog = createCatalog([
  { name: "Soup", prestige: 1, preparationTimeMs: 1, ingredients: { Salt: 1, Kale: 1 } },
]);
const entry = (createdByRestaurantId, side) => ({
  createdByRestaurantId,
  side,
  ingredient: "Salt",
  totalPrice: 50,
});
const entries = new Map([
  [1, entry(7, "SELL")],
  [2, entry(7, "BUY")],
]);
const menu = ["save_menu", { items: [{ name: "Soup", price: 500 }] }];
const bid = ["closed_bid", { bids: [{ ingredient: "Salt", bid: 5, quantity: 10 }] }];
const take = (market_entry_id) => ["execute_transaction", { market_entry_id }];
const list = ["create_market_entry", { side: "BUY", ingredient_name: "Salt", quantity: 1, price: 50 }];

it.each([
  [{ maxPrice: 499 }, menu, false],
  [{ maxPrice: 500 }, menu, true],
  [{ bannedIngredients: ["Kale"] }, menu, false],
  [{ bannedIngredients: ["Salt"] }, bid, false],
  [{ bannedIngredients: ["Salt"] }, take(1), false],
  [{ bannedIngredients: ["Salt"] }, take(2), true],
  [{ bannedIngredients: ["Salt"] }, list, false],
  [{ isBiddingPaused: true }, bid, false],
  [{ reserve: 50 }, bid, true],
  [{ reserve: 51 }, bid, false],
  [{ reserve: 51 }, take(1), false],
  [{ reserve: 50 }, list, false],
  [{ blockedRivals: [7] }, take(2), false],
  [{ blockedRivals: [7] }, ["send_message", { recipient_id: 7, text: "No" }], false],
  [{ blockedRivals: [8] }, ["send_message", { recipient_id: 7, text: "No" }], true],
])("under %j, %j is allowed: %s", (limits, [name, args], isAllowed) => {
  expect(
    isWithinLimits({ name, args }, { limits: combineLimits(limits), catalog, balance: 100 }, entries),
  ).toBe(isAllowed);
});
