import { meanBy, range, sumBy } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../../../game/catalog.ts";
import { seededRandom } from "../../../game/random.ts";
import { canCook, totalUnits } from "../../../game/stock.ts";
import { hasRecordings, recorded } from "../../../game/testing/recordings.ts";
import { basketCost } from "../../../game/tools.ts";
import { PastBid, Recipe } from "../../../game/wire.ts";
import { classic } from "../../classic.ts";
import { levelsOf } from "../../estimate.ts";
import { demandOf, expectedSales } from "../../sales.ts";
import { OUR_ID, playThrough, situationOf, someCatalog, stockOf } from "../../testing/world.ts";
import { adaptive } from "../adaptive.ts";

const catalog = someCatalog();
const start = playThrough(
  adaptive,
  Array(3).fill({ pull: (price) => Math.exp(-price / 600) }),
  catalog,
).belief;
const row = (ingredient, priceForEach, status, more = {}) => ({
  restaurantId: 1 + priceForEach,
  ingredient,
  quantity: 9,
  priceForEach,
  status,
  ...more,
});
const rowsAt = (prices, statusOf) =>
  catalog.ingredients.flatMap((name) => prices.map((price) => row(name, price, statusOf(price))));
const ample = rowsAt([1, 2, 5], () => "COMPLETED");
const basketOf = (belief) => adaptive.plan(belief, situationOf(catalog)).bids;

/** The belief after an auction with this history, in which our basket won `wonOf(basket)`. */
function afterAuction(belief, rows, wonOf = (bids) => stockOf({ bids })) {
  const bids = basketOf(belief);
  const record = {
    turn: 1,
    ourId: OUR_ID,
    restaurants: [],
    bids: rows,
    ourAuction: { bids, won: wonOf(bids) },
  };
  return adaptive.learn(belief, record, catalog);
}

describe("bids that were not filled for other reasons than supply", () => {
  it("leave the basket as it would be without them", () => {
    const stray = fc.record({
      restaurantId: fc.integer({ min: 20, max: 25 }),
      ingredient: fc.constantFrom(...catalog.ingredients),
      quantity: fc.integer({ min: 1, max: 500 }),
      priceForEach: fc.integer({ min: 1, max: 50 }),
      status: fc.constantFrom("INCOMPLETE", "CANCELLED"),
    });
    const broke = rowsAt([1], () => "INCOMPLETE").flatMap((one) =>
      [30, 31].map((restaurantId) => ({ ...one, restaurantId })),
    );
    const expected = basketOf(afterAuction(start, ample));
    const property = fc.property(fc.array(stray, { maxLength: 60 }), (rows) => {
      expect(basketOf(afterAuction(start, [...ample, ...broke, ...rows]))).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  describe.skipIf(!hasRecordings)("in the real game", () => {
    it.each([
      "as-saved/snapshots/2026-02-28_18-55-31/bid_history_turn3.json",
      "as-saved/snapshots/2026-02-28_19-06-33/bid_history_turn4.json",
      "as-saved/snapshots/2026-02-28_19-17-35/bid_history_turn5.json",
      "as-saved/snapshots/2026-02-28_19-39-40/bid_history_turn7.json",
      "turn-81/bid_history.json",
    ])("change neither strategy's plan: %s", (file) => {
      const real = createCatalog(recorded("recipes.json").map((recipe) => Recipe.parse(recipe)));
      const rows = recorded(file).map((bid) => PastBid.parse(bid));
      const filled = rows.filter(({ status }) => status === "COMPLETED");
      const basketAfter = (strategy, bids) => {
        const record = { turn: 1, ourId: 99, restaurants: [], bids, ourAuction: null };
        return strategy.plan(strategy.learn(strategy.prior(real), record, real), situationOf(real)).bids;
      };
      expect(filled.length).toBeLessThan(rows.length);
      for (const strategy of [adaptive, classic])
        expect(basketAfter(strategy, rows)).toEqual(basketAfter(strategy, filled));
      expect(Math.max(...basketAfter(adaptive, rows).map(({ bid }) => bid))).toBeLessThanOrEqual(3);
    });
  });
});

describe("an inventory read as empty", () => {
  const settled = afterAuction(start, ample);
  const usual = basketCost(basketOf(settled));

  it("changes nothing while the history shows ample supply", () => {
    expect(basketCost(basketOf(afterAuction(settled, ample, () => ({}))))).toBe(usual);
  });

  it("at most doubles the basket's cost when there is no history", () => {
    expect(basketCost(basketOf(afterAuction(settled, [], () => ({}))))).toBeLessThanOrEqual(2 * usual);
  });

  it("is believed at once when the history shows our bids as lost", () => {
    const ours = catalog.ingredients.map((name) => row(name, 1, "CANCELLED", { restaurantId: OUR_ID }));
    const basket = basketOf(afterAuction(settled, [...ours, ...rowsAt([4], () => "COMPLETED")], () => ({})));
    expect(Math.min(...basket.map(({ bid }) => bid))).toBeGreaterThan(4);
  });
});

describe("the opening", () => {
  const opening = adaptive.prior(catalog);
  const filledFrom = (least) => (bids) => stockOf({ bids: bids.filter(({ bid }) => bid >= least) });

  it("can cook every dish and most orders if only its careful bids are filled", () => {
    const situation = situationOf(catalog, { balance: 2000 });
    const plan = adaptive.plan(opening, situation);
    const stock = filledFrom(3)(plan.bids);
    expect(totalUnits(stockOf(plan))).toBeGreaterThan(900);
    const salesFrom = (units) =>
      expectedSales(demandOf(plan.menu, catalog), levelsOf(plan.expected.orders), units).revenue;
    expect(salesFrom(stock)).toBeGreaterThan(0.7 * salesFrom(stockOf(plan)));
    expect(catalog.recipes.every((recipe) => canCook(recipe, stock))).toBe(true);
  });

  it("is not taken for a shortfall when the server keeps only an ingredient's last line", () => {
    const lastLines = (bids) => Object.fromEntries(bids.map((line) => [line.ingredient, line.quantity]));
    expect(basketOf(afterAuction(opening, ample, lastLines)).every(({ bid }) => bid === 1)).toBe(true);
  });

  it("drops to 1 once its own bids of 1 are filled, with no history to go by", () => {
    expect(basketOf(afterAuction(opening, [])).every(({ bid }) => bid === 1)).toBe(true);
  });

  it("keeps every bid while lower ones are seen to lose", () => {
    const rows = rowsAt([1, 2, 3, 5], (price) => (price >= 3 ? "COMPLETED" : "CANCELLED"));
    expect(new Set(basketOf(afterAuction(opening, rows, filledFrom(3))).map(({ bid }) => bid))).toEqual(
      new Set([3]),
    );
  });

  it("tries less only on the line that matters least, and then on all", () => {
    const once = afterAuction(opening, [], filledFrom(3));
    const { bids, reasons } = adaptive.plan(once, situationOf(catalog));
    const [probe, ...others] = bids.filter(({ bid }) => bid < 3);
    expect(others).toEqual([]);
    expect(probe.quantity).toBe(Math.min(...bids.map(({ quantity }) => quantity)));
    expect(reasons[probe.ingredient]).toMatch(/a miss here is cheap/);
    expect(basketOf(afterAuction(once, [])).every(({ bid }) => bid === 1)).toBe(true);
  });
});

it("outbids a rival that bought up an ingredient, and does not take the whole auction for dear", () => {
  const [target] = catalog.ingredients;
  const others = ample.map((one) => (one.ingredient === target ? { ...one, status: "CANCELLED" } : one));
  const rows = [...others, row(target, 12, "COMPLETED", { quantity: 2000 })];
  const belief = afterAuction(afterAuction(start, ample), rows, (bids) => ({
    ...stockOf({ bids }),
    [target]: 0,
  }));
  expect(belief.auction.supply).toMatchObject({ is: "enough", bid: 1 });
  expect(basketOf(belief).find(({ ingredient }) => ingredient === target).bid).toBeGreaterThan(12);
});

describe("bidding", () => {
  /** Our lowest bid after each auction, the three probes aside, where a bid under `clearing` gets nothing. */
  function bidsOver(clearings, statusOf) {
    let belief = start;
    return clearings.map((clearing) => {
      const { bids } = adaptive.plan(belief, situationOf(catalog));
      const won = stockOf({ bids: bids.filter(({ bid }) => bid >= clearing) });
      const rows = catalog.ingredients.flatMap((name) =>
        [1, 2, 5, 9, 14].map((price) => row(name, price, statusOf(price >= clearing))),
      );
      belief = adaptive.learn(
        belief,
        { turn: 1, ourId: OUR_ID, restaurants: [], bids: rows, ourAuction: { bids, won } },
        catalog,
      );
      return adaptive
        .plan(belief, situationOf(catalog))
        .bids.map(({ bid }) => bid)
        .sort((a, b) => a - b)[3];
    });
  }

  /** The baskets of ten auctions whose history shows no rival, with what each line won. */
  function blindAuctions(fill) {
    let belief = start;
    return range(10).map((turn) => {
      const { bids } = adaptive.plan(belief, situationOf(catalog));
      const lines = bids.map((line) => ({ ...line, won: fill(line) }));
      const won = Object.fromEntries(lines.map((line) => [line.ingredient, line.won]));
      const record = { turn, ourId: OUR_ID, restaurants: [], bids: [], ourAuction: { bids, won } };
      belief = adaptive.learn(belief, record, catalog);
      return lines;
    });
  }

  it("keeps its basket whole when unseen rivals move the clearing prices in every turn", () => {
    const random = seededRandom("clearing");
    const baskets = blindAuctions(({ bid, quantity }) => (bid > 2 + 7 * random() ? quantity : 0));
    const lines = baskets.slice(3).flat();
    expect(sumBy(lines, ({ won }) => won) / sumBy(lines, ({ quantity }) => quantity)).toBeGreaterThan(0.96);
    expect(meanBy(lines, ({ bid }) => bid)).toBeLessThan(14);
  });

  it("does not bid against itself for a supply that is simply small", () => {
    const last = blindAuctions(({ quantity }) => Math.min(quantity, 5)).at(-1);
    expect(meanBy(last, ({ bid }) => bid)).toBeLessThan(8);
  });

  it("stays high after a bid of 1 was refused twice in a history that shows every bid as filled", () => {
    expect(Math.min(...bidsOver([1, 8, 8, 8, 8], () => "COMPLETED").slice(2))).toBeGreaterThan(1);
  });

  it("bids 1 with ample supply", () => {
    expect(bidsOver([1], () => "COMPLETED")).toEqual([1]);
  });

  it.each(["OUTBID", "CANCELLED", "COMPLETED"])(
    "outbids a shortfall whose losers show as %s, then comes down",
    (word) => {
      const bids = bidsOver([...Array(4).fill(8), ...Array(12).fill(1)], (isFilled) =>
        isFilled ? "COMPLETED" : word,
      );
      expect(bids[3]).toBeGreaterThanOrEqual(8);
      expect(bids[3]).toBeLessThan(40);
      expect(bids.at(-1)).toBeLessThanOrEqual(word === "COMPLETED" ? 3 : 2);
    },
  );
});
