import { range } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../game/catalog.ts";
import { basketCost } from "../game/tools.ts";
import { classic } from "./classic.ts";
import { OUR_ID, situationOf, someCatalog } from "./testing/world.ts";

const soup = (prestige = 50) =>
  createCatalog([{ name: "soup", prestige, preparationTimeMs: 1, ingredients: { salt: 1 } }]);

function planAfter(record, changes = {}, catalog = soup()) {
  const turn = { turn: 1, ourId: OUR_ID, restaurants: [], bids: [], ourAuction: null, ...record };
  return classic.plan(
    classic.learn(classic.prior(catalog), turn, catalog),
    situationOf(catalog, { rivals: [], ...changes }),
  );
}

describe("classic", () => {
  it.each([
    [20, 65],
    [40, 100],
    [70, 200],
    [80, 250],
    [100, 400],
  ])("prices prestige %d at %d", (prestige, price) => {
    expect(planAfter({}, {}, soup(prestige)).menu[0].price).toBe(price);
  });

  it("undercuts the rivals' average by 10%", () => {
    const rivals = [200, 400].map((price) => ({ menu: [{ name: "soup", price }] }));
    expect(planAfter({}, { rivals }).menu[0].price).toBe(270);
  });

  it.each([
    { teams: 0, price: 0, status: "COMPLETED", bid: 4 },
    { teams: 10, price: 5, status: "COMPLETED", bid: 6 },
    { teams: 11, price: 5, status: "COMPLETED", bid: 7 },
    { teams: 3, price: 40, status: "COMPLETED", bid: 15 },
    { teams: 3, price: 9, status: "CANCELLED", bid: 4 },
  ])("bids $bid after $teams $status bids of $price", ({ teams, price, status, bid }) => {
    const bids = range(teams).map((id) => ({
      restaurantId: id,
      ingredient: "salt",
      quantity: 1,
      priceForEach: price,
      status,
    }));
    expect(planAfter({ bids }).bids).toEqual([{ ingredient: "salt", bid, quantity: 1 }]);
  });

  it("raises servings to last turn's orders", () => {
    const orders = Array(3).fill({ dish: "soup", served: true });
    expect(planAfter({ restaurants: [{ id: OUR_ID, orders }] }).bids[0].quantity).toBe(3);
  });

  it("spends at most a fifth of the balance", () => {
    const cost = basketCost(planAfter({}, { balance: 2000 }, someCatalog()).bids);
    expect(cost).toBeGreaterThan(350);
    expect(cost).toBeLessThanOrEqual(400);
  });
});
