import fc from "fast-check";
import { expect, it } from "vitest";
import { listIn, MARKET_ENTRY, MEAL, PAST_BID, RECIPE, restaurantShape, salvage } from "./salvage.ts";

const RESTAURANT = restaurantShape(() => ({ reputation: 70, inventory: { Rum: 1 } }));
const us = {
  id: "5",
  name: "Us",
  balance: 9,
  reputation: 90,
  isOpen: true,
  inventory: { Salt: 2 },
  kitchen: [],
  menu: null,
};
const meal = {
  id: 1,
  customerId: 7,
  request: "Soup",
  status: "waiting",
  customer: { name: "Ada" },
  startTime: 1,
};
const soup = { name: "Soup", preparationTimeMs: 3000, ingredients: { Salt: 1 }, prestige: 40 };
const bid = {
  restaurantId: 5,
  ingredient: { name: "Salt" },
  quantity: 2,
  priceForEach: 3,
  status: "COMPLETED",
};
const entry = { ...bid, id: 1, createdByRestaurantId: 5, side: "BUY", totalPrice: 4 };
const listed = { name: "Soup", price: 5 };

it.each([
  [RESTAURANT, us, { balance: "12" }, { balance: 12 }],
  [RESTAURANT, us, { reputation: null }, { reputation: 70 }],
  [RESTAURANT, us, { inventory: null }, { inventory: { Rum: 1 } }],
  [RESTAURANT, us, { isOpen: 0 }, { isOpen: false }],
  [RESTAURANT, us, { inventory: { Salt: "2", Rum: null } }, { inventory: { Salt: 2, Rum: 0 } }],
  [RESTAURANT, us, { inventory: [{ ingredient: { name: "Rum" }, quantity: 4 }] }, { inventory: { Rum: 4 } }],
  [RESTAURANT, us, { menu: [{ ...listed, price: "5" }, null] }, { menu: [listed] }],
  [MEAL, meal, { customer: null }, { customerId: "7", request: "Soup", customer: { name: "" } }],
  [MEAL, meal, { customerId: null, customer: { id: 8, name: "Ada" } }, { customerId: "8" }],
  [MEAL, meal, { customerId: undefined, customer_id: 8 }, { customerId: "8" }],
  [RECIPE, soup, { preparationTimeMs: undefined, preparation_time_ms: "9" }, { preparationTimeMs: 9 }],
  [MEAL, meal, { status: null, executed: true }, { status: "served" }],
  [MEAL, meal, { status: "CANCELLED" }, { status: "cancelled" }],
  [RECIPE, soup, { ingredients: ["Salt", "Rum"] }, { ingredients: { Salt: 1, Rum: 1 } }],
  [PAST_BID, bid, { ingredient: "Rum", status: "Incomplete" }, { ingredient: "Rum", status: "INCOMPLETE" }],
  [MARKET_ENTRY, entry, { side: "sell", totalPrice: "4" }, { side: "SELL", totalPrice: 4 }],
])("case %#: reads a field in another form", (shape, row, odd, expected) => {
  expect(salvage(shape, { ...row, ...odd }).row).toMatchObject(expected);
});

it.each([
  [RESTAURANT, us, { balance: null }],
  [RESTAURANT, us, { balance: "" }],
  [MEAL, meal, { customerId: null }],
  [RECIPE, soup, { ingredients: null }],
  [RECIPE, soup, { ingredients: ["Salt", null] }],
  [MARKET_ENTRY, entry, { totalPrice: null }],
])("case %#: invents nothing that a decision rests on", (shape, row, odd) => {
  const { row: salvaged, error } = salvage(shape, { ...row, ...odd });
  expect([salvaged, error.issues[0].path[0]]).toEqual([undefined, Object.keys(odd)[0]]);
});

it.each([
  [RESTAURANT, us, ["name", "reputation", "isOpen", "inventory", "kitchen", "menu"], { id: 5, balance: 9 }],
  [
    MEAL,
    meal,
    ["customer", "request", "status", "startTime", "restaurantId", "servedDishId"],
    { id: "1", customerId: "7" },
  ],
  [RECIPE, soup, ["prestige", "preparationTimeMs"], { name: "Soup", ingredients: { Salt: 1 } }],
])("case %#: keeps a row whatever its other fields hold", (shape, row, spare, needed) => {
  const junk = fc.dictionary(
    fc.constantFrom(...spare, "extra"),
    fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
  );
  fc.assert(
    fc.property(junk, (odd) => void expect(salvage(shape, { ...row, ...odd }).row).toMatchObject(needed)),
    { seed: 1, numRuns: 300 },
  );
});

it.each([
  [{ data: [1], errors: [] }, [1]],
  [{ data: [], errors: [] }, []],
  [{ data: { items: [1], total: 1 } }, [1]],
  [{ data: [1], meta: { pages: [2] } }, [1]],
  [{ ours: [1], theirs: [2] }, undefined],
  [{ message: "No" }, undefined],
])("finds the list in %j", (json, list) => {
  expect(listIn(json)).toEqual(list);
});
