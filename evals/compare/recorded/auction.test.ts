import { expect, it } from "vitest";
import { refill } from "./auction.ts";

// A lot of 30: a rival took 20 at 5, we got 10 of 15 at 3, and another rival got nothing at 2.
const row = (restaurantId, quantity, priceForEach, status = "COMPLETED") => ({
  ingredient: "Salt",
  restaurantId,
  quantity,
  priceForEach,
  status,
});
const record = {
  ourId: 1,
  bids: [row(2, 20, 5), row(1, 10, 3), row(3, 40, 2, "CANCELLED")],
  ourAuction: { bids: [{ ingredient: "Salt", bid: 3, quantity: 15 }], won: { Salt: 10 } },
};

it.each([
  [6, 25, 25],
  [6, 99, 30],
  [4, 25, 10],
  [3, 15, 10],
  [1, 15, 0],
])("fills a bid of %i for %i units with %i, against the recorded bids", (bid, quantity, won) => {
  expect(refill([{ ingredient: "Salt", bid, quantity }], record, true)).toEqual({
    stock: { Salt: won },
    bill: won * bid,
  });
});

it("fills every bid in a game where we were never short", () => {
  expect(refill([{ ingredient: "Salt", bid: 1, quantity: 99 }], record, false).stock).toEqual({ Salt: 99 });
});
