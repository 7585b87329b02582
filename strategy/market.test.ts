import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../game/catalog.ts";
import { addStock } from "../game/stock.ts";
import { chooseDeal, createValuation, emergencyPurchase, judgeOffer, reviewListings } from "./market.ts";

const recipe = (name, ...parts) => ({
  name,
  prestige: 50,
  preparationTimeMs: 1,
  ingredients: Object.fromEntries(parts.map((part) => [part, 1])),
});
const catalog = createCatalog([
  recipe("soup", "salt", "leek"),
  recipe("pie", "salt", "egg"),
  recipe("tea", "mint"),
]);
const orders = { low: 5, mid: 10, high: 15 };
const plan = {
  menu: ["soup", "pie"].map((name) => ({ name, price: 100, expectedOrders: 5 })),
  expected: { orders },
};
const position = {
  ourId: 1,
  catalog,
  plan,
  stock: { salt: 60, leek: 4, mint: 9 },
  balance: 1000,
  remaining: 1,
};
const everything = { buying: true, selling: true };

let ids = 0;
const entry = (side, ingredient, quantity, totalPrice, more = {}) => ({
  id: ++ids,
  createdByRestaurantId: side === "SELL" ? 2 : 3,
  side,
  ingredient,
  quantity,
  totalPrice,
  status: "open",
  ...more,
});

describe("createValuation", () => {
  const valuation = createValuation(position);

  it("sees the planned dishes that a denied ingredient would bring back", () => {
    expect(valuation.gaining("egg", 1) / 100).toBeCloseTo(1, 0);
    expect(valuation.gaining("egg", 50) / 500).toBeCloseTo(1, 1);
  });

  it("puts no value on surplus, on what no dish uses, or after the last customer", () => {
    expect(valuation.givingUp("salt", 10)).toBe(0);
    expect(valuation.gaining("constructor", 10)).toBe(0);
    expect(createValuation({ ...position, remaining: 0 }).gaining("egg", 5)).toBe(0);
  });

  it("values nothing that lacks its other ingredients", () => {
    expect(createValuation({ ...position, stock: {} }).gaining("egg", 5)).toBe(0);
  });
});

describe("chooseDeal", () => {
  it.each([
    ["a needed lot, reading its price as a total", [entry("SELL", "egg", 5, 200)], "buy"],
    ["a rival's BUY for our surplus", [entry("BUY", "salt", 5, 10)], "sell"],
    ["a SELL against a BUY", [entry("SELL", "mint", 20, 15), entry("BUY", "mint", 20, 60)], "scalp"],
    ["no lot that costs more than it earns", [entry("SELL", "egg", 1, 150)], undefined],
    ["no BUY for what the menu needs", [entry("BUY", "leek", 4, 100)], undefined],
    ["no ended entry", [entry("SELL", "egg", 5, 1, { status: "closed" })], undefined],
    ["no entry of ours", [entry("SELL", "egg", 5, 1, { createdByRestaurantId: 1 })], undefined],
    ["no dear bait", [entry("SELL", "mint", 20, 500), entry("BUY", "mint", 20, 900)], undefined],
    [
      "no scalp with one rival",
      [entry("SELL", "mint", 20, 15), entry("BUY", "mint", 20, 60, { createdByRestaurantId: 2 })],
      undefined,
    ],
  ])("takes %s", (_, entries, kind) => {
    expect(chooseDeal(position, entries, everything)?.kind).toBe(kind);
  });

  it("keeps to its permissions", () => {
    const entries = [entry("SELL", "egg", 5, 20), entry("BUY", "salt", 5, 10)];
    expect(chooseDeal(position, entries, { buying: true, selling: false }).kind).toBe("buy");
    expect(chooseDeal(position, entries, { buying: false, selling: true }).kind).toBe("sell");
  });

  it("never loses, overspends or sells what we lack", () => {
    const amount = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.nat(900));
    const entries = fc.array(
      fc.tuple(
        fc.constantFrom("SELL", "BUY"),
        fc.constantFrom(...catalog.ingredients, "__proto__"),
        amount,
        amount,
      ),
    );
    const property = fc.property(entries, fc.nat(300), (terms, before) => {
      const deal = chooseDeal(
        { ...position, balance: before },
        terms.map((one) => entry(...one)),
        everything,
      );
      if (!deal) return;
      let [balance, stock] = [before, position.stock];
      for (const { side, ingredient, quantity, totalPrice } of deal.entries) {
        const sign = side === "SELL" ? 1 : -1;
        balance -= sign * totalPrice;
        stock = addStock(stock, { [ingredient]: quantity }, sign);
        expect(Math.min(balance, stock[ingredient])).toBeGreaterThanOrEqual(0);
      }
      const { ingredient } = deal.entries[0];
      const units = stock[ingredient] - (position.stock[ingredient] ?? 0);
      const { gaining, givingUp } = createValuation(position);
      expect(
        balance - before + (units > 0 ? gaining(ingredient, units) : -givingUp(ingredient, -units)),
      ).toBeGreaterThan(0);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

describe("emergencyPurchase", () => {
  const order = { recipe: catalog.byName.get("pie"), price: 100 };
  const [cheap, dear] = [entry("SELL", "egg", 1, 70), entry("SELL", "egg", 9, 100)];

  it("takes the cheapest lot that saves the order", () => {
    expect(emergencyPurchase(position, [dear, cheap], order)).toEqual({
      kind: "emergency",
      entries: [cheap],
      gain: 30,
    });
  });

  it.each([
    ["costs the order's price", position, [dear]],
    ["exceeds the balance", { ...position, balance: 69 }, [cheap]],
    ["leaves another ingredient missing", { ...position, stock: {} }, [cheap]],
  ])("takes none that %s", (_, now, entries) => {
    expect(emergencyPurchase(now, entries, order)).toBeUndefined();
  });
});

describe("reviewListings", () => {
  const past = (count, status) =>
    Array.from({ length: count }, () => entry("SELL", "egg", 4, 40, { status }));

  it("pays no fee in a market where little sells", () => {
    expect(reviewListings(position, []).list).toEqual([]);
    expect(reviewListings(position, [...past(200, "cancelled"), ...past(1, "closed")]).list).toEqual([]);
  });

  it("lists only surplus, at the going price, where entries sell", () => {
    expect(reviewListings(position, past(20, "closed")).list).toEqual(
      ["mint", "salt"].map((name) => ({ side: "SELL", ingredient_name: name, quantity: 4, price: 40 })),
    );
  });

  it("withdraws what the menu now needs", () => {
    const ours = ["leek", "salt"].map((name) => entry("SELL", name, 4, 40, { createdByRestaurantId: 1 }));
    expect(reviewListings(position, ours).withdraw).toEqual([ours[0]]);
  });
});

describe("judgeOffer", () => {
  it.each([
    ["SELL", "egg", 5, 100, "accept"],
    ["SELL", "egg", 5, 350, "counter"],
    ["SELL", "egg", 5, 900, "refuse"],
    ["SELL", "mint", 5, 1, "refuse"],
    ["SELL", "egg", -5, 1, "refuse"],
    ["BUY", "salt", 5, 10, "accept"],
    ["BUY", "leek", 2, 150, "counter"],
    ["BUY", "leek", 2, 1, "refuse"],
    ["BUY", "leek", 5, 9000, "refuse"],
  ])("answers %s %s × %d for %d with %s", (side, ingredient, quantity, price, answer) => {
    const verdict = judgeOffer(position, { side, ingredient, quantity, price });
    expect(verdict.answer).toBe(answer);
    const agreed = judgeOffer(position, { side, ingredient, quantity, price: verdict.price });
    expect(agreed.answer).toBe(answer === "refuse" ? "refuse" : "accept");
  });

  it("counts the fee when we would list", () => {
    expect(
      judgeOffer(position, { side: "BUY", ingredient: "salt", quantity: 1, price: 2, weList: true }),
    ).toMatchObject({ answer: "counter", price: 4 });
  });
});
