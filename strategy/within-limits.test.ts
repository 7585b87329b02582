import { sumBy } from "es-toolkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createCatalog } from "../game/catalog.ts";
import { auctionBudget, combineLimits, NO_LIMITS } from "../game/limits.ts";
import { basketCost, basketUnits } from "../game/tools.ts";
import { limitBasket, limitPlan } from "./within-limits.ts";

const recipe = (name) => ({
  name,
  prestige: 50,
  preparationTimeMs: 1,
  ingredients: Object.fromEntries([...name].map((letter) => [letter, 1])),
});
const catalog = createCatalog(["ab", "bc", "cd", "ef"].map(recipe));
const plan = {
  menu: catalog.recipes.map(({ name }, index) => ({ name, price: 503, expectedOrders: 4 - index })),
  bids: [..."abcdefa"].map((ingredient, index) => ({ ingredient, bid: 1 + index, quantity: 10 + index })),
};
const within = (limits, balance = 10_000) =>
  limitPlan(plan, { limits: combineLimits(limits), catalog, balance });
const names = ({ menu, bids }) => [menu.map(({ name }) => name), Object.keys(basketUnits(bids)).join("")];

it("combines limits by taking the strictest of each", () => {
  expect(
    combineLimits(
      { maxPrice: 300, minBid: 3, bannedIngredients: ["a"] },
      { maxPrice: 500, isBiddingPaused: true, bannedIngredients: ["a", "b"] },
    ),
  ).toEqual({ ...NO_LIMITS, maxPrice: 300, minBid: 3, isBiddingPaused: true, bannedIngredients: ["a", "b"] });
});

it("leaves a plan that is within the limits as it is", () => {
  expect(within({})).toEqual(plan);
});

it.each([
  [{ bannedIngredients: ["e"] }, ["ab", "bc", "cd"], "abcd"],
  [{ bannedDishes: ["cd"] }, ["ab", "bc", "ef"], "abcef"],
  [{ maxDishes: 2 }, ["ab", "bc"], "abc"],
  [{ maxLines: 3 }, ["ab", "bc"], "abc"],
  [{ minPrice: 400, maxPrice: 300 }, [], ""],
  [{ isBiddingPaused: true }, ["ab", "bc", "cd", "ef"], ""],
])("buys only for the dishes that %o leaves", (limits, menu, bought) => {
  expect(names(within(limits))).toEqual([menu, bought]);
});

it("lengthens a short menu with the dishes that need least other stock, at the highest price", () => {
  const limits = combineLimits({ minDishes: 2, maxPrice: 900 });
  expect(limitPlan({ ...plan, menu: plan.menu.slice(2, 3) }, { limits, catalog, balance: 0 }).menu).toEqual([
    plan.menu[2],
    { name: "bc", price: 900, expectedOrders: 0 },
  ]);
});

it.each([
  [{ minLines: 3 }, 100, { a: 10, b: 10, c: 10 }, 60],
  [{ minUnits: 25 }, 100, { a: 25 }, 50],
  [{ minUnits: 80 }, 100, { a: 80 }, 80],
  [{ minSpend: 45 }, 100, { a: 23 }, 46],
  [{ minSpend: 45, maxQuantity: 15 }, 100, { a: 15 }, 45],
  [{ minSpend: 101 }, 100, { a: 10 }, 20],
])("brings a small basket up to %o, if %d pays for it", (limits, balance, units, cost) => {
  const bounds = { limits: combineLimits(limits), catalog, balance };
  const bids = limitBasket([{ ingredient: "a", bid: 2, quantity: 10 }], bounds);
  expect([basketUnits(bids), basketCost(bids)]).toEqual([units, cost]);
});

it("keeps any plan within any limits, and changes nothing the second time", () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const some = fc.record(
    {
      minPrice: upTo(700),
      maxPrice: upTo(1000),
      priceStep: upTo(50),
      maxDishes: upTo(4),
      minDishes: upTo(4),
      dishCaps: fc.record({ ab: upTo(900) }, { noNullPrototype: true }),
      bidStep: upTo(3),
      quantityStep: upTo(6),
      minBid: upTo(5),
      maxBid: upTo(9),
      minQuantity: upTo(12),
      maxQuantity: upTo(30),
      minLines: upTo(6),
      minUnits: upTo(200),
      minSpend: upTo(600),
      maxLines: upTo(7),
      maxUnits: upTo(100),
      maxSpend: upTo(400),
      reserve: upTo(400),
    },
    { requiredKeys: [] },
  );
  const isBetween = (value, low, high) => value >= low && value <= high;
  fc.assert(
    fc.property(some, upTo(600), (part, balance) => {
      const limits = combineLimits(part);
      const limited = within(part, balance);
      const { menu, bids } = limited;
      expect(limitPlan(limited, { limits, catalog, balance })).toEqual(limited);
      return (
        menu.length <= limits.maxDishes &&
        menu.every(({ price }) => isBetween(price, limits.minPrice, limits.maxPrice)) &&
        menu.every(({ price }) => price % limits.priceStep === 0) &&
        menu.every(({ name, price }) => price <= (limits.dishCaps[name] ?? price)) &&
        bids.every(
          ({ bid, quantity }) => bid % limits.bidStep === 0 && quantity % limits.quantityStep === 0,
        ) &&
        bids.length <= limits.maxLines &&
        bids.every(({ bid }) => isBetween(bid, limits.minBid, limits.maxBid)) &&
        Object.values(basketUnits(bids)).every((units) =>
          isBetween(units, limits.minQuantity, limits.maxQuantity),
        ) &&
        sumBy(bids, ({ quantity }) => quantity) <= limits.maxUnits &&
        basketCost(bids) <= auctionBudget(balance, limits)
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
