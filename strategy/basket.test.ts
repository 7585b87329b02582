import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Bid, basketCost } from "../game/tools.ts";
import { fitBasket } from "./basket.ts";

const basket = [
  { ingredient: "a", bid: 3, quantity: 20 },
  { ingredient: "b", bid: 3, quantity: 10 },
];

describe("fitBasket", () => {
  it.each([
    [90, "3×20 3×10"],
    [45, "3×10 3×5"],
    [5, "2×1 2×1"],
    [1, "1×1"],
    [0, ""],
    [-7, ""],
  ])("fits a balance of %d as %j", (balance, expected) => {
    expect(
      fitBasket(basket, balance)
        .map(({ bid, quantity }) => `${bid}×${quantity}`)
        .join(" "),
    ).toBe(expected);
  });

  it("stays valid and within the balance, and keeps every ingredient that it can", () => {
    const line = fc.record({
      ingredient: fc.constant("a"),
      bid: fc.integer({ min: 1, max: 99 }),
      quantity: fc.integer({ min: 1, max: 5000 }),
    });
    const property = fc.property(fc.array(line), fc.oneof(fc.nat(20), fc.nat(50_000)), (bids, balance) => {
      const fitted = fitBasket(bids, balance).map((bid) => Bid.parse(bid));
      expect(basketCost(fitted)).toBeLessThanOrEqual(balance);
      expect(fitted).toHaveLength(Math.min(bids.length, balance));
    });
    fc.assert(property, { seed: 1 });
  });
});
