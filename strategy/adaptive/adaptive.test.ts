import { parse } from "csv-parse/sync";
import { meanBy, range, sumBy } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../../game/catalog.ts";
import { seededRandom } from "../../game/random.ts";
import { hasRecordings, recorded, recordedText } from "../../game/testing/recordings.ts";
import { PastBid, Recipe, Restaurant } from "../../game/wire.ts";
import {
  OUR_ID,
  playThrough,
  ratesOf,
  recordOf,
  revenueOf,
  situationOf,
  someCatalog,
  someRivals,
  stockOf,
} from "../testing/world.ts";
import { adaptive } from "./adaptive.ts";

const catalog = someCatalog();
const decay = (scale) => (price) => Math.exp(-price / scale);
const after = (turns, world) => playThrough(adaptive, Array(turns).fill(world), catalog);

function shareOfBest(world, plan) {
  const flat = (price) =>
    revenueOf(
      world,
      catalog.recipes.map(({ name }) => ({ name, price })),
      catalog,
    );
  return revenueOf(world, plan.menu, catalog) / Math.max(...range(20, 1001, 20).map(flat));
}

describe("learning", () => {
  const shapes = {
    "a scale of 100": decay(100),
    "a scale of 3,000": decay(3000),
    "a power law": (price) => (1 + price / 200) ** -2.5,
    "a budget": (price) => 1 / (1 + Math.exp((price - 450) / 60)),
    "value for money": (price, prestige) => Math.exp(-price / (5 * prestige)),
  };
  describe.each([false, true])("with rivals' meals hidden: %s", (hidden) => {
    it.each(Object.entries(shapes))("prices well under %s", (_, pull) => {
      expect(shareOfBest({ pull }, after(6, { pull, hidden }).plan)).toBeGreaterThan(hidden ? 0.75 : 0.9);
    });
  });

  it("recovers the orders of a known world", () => {
    const world = { pull: decay(400), crowd: 900, breadth: 0.7 };
    const { plan } = after(6, world);
    const [truth] = ratesOf(world, [plan.menu, ...someRivals(catalog).map(({ menu }) => menu)], catalog);
    expect(plan.expected.orders.mid / sumBy(truth, Number)).toBeCloseTo(1, 0.7);
  });

  it("lists only the finest dishes where prestige counts and breadth does not", () => {
    const { plan } = after(4, {
      pull: (price, prestige) => Math.exp(prestige / 25 - price / 400),
      breadth: 0.1,
    });
    expect(plan.menu.length).toBeLessThan(catalog.recipes.length / 3);
  });

  it("learns nothing from rivals' balances when none of them moves", () => {
    const situation = situationOf(catalog);
    const { belief, plan } = after(0);
    const record = recordOf({ pull: decay(250), hidden: true }, situation, plan);
    const planAfter = (revenue) => {
      const restaurants = record.restaurants.map((one) => (one.id === OUR_ID ? one : { ...one, revenue }));
      return adaptive.plan(adaptive.learn(belief, { ...record, restaurants }, catalog), situationOf(catalog));
    };
    expect(planAfter(0)).toEqual(planAfter(null));
  });

  it("follows a change in mid-game within a turn, and says so", () => {
    const [before, now] = [{ pull: decay(1500) }, { pull: decay(150) }];
    const { plan } = playThrough(adaptive, [...Array(6).fill(before), now], catalog);
    expect(shareOfBest(now, plan)).toBeGreaterThan(0.85);
    expect(plan.explanation[1]).toMatch(/changed the customers'/);
  });
});

describe("bidding", () => {
  const row = (ingredient, priceForEach, status) => ({
    restaurantId: 1 + priceForEach,
    ingredient,
    quantity: 9,
    priceForEach,
    status,
  });
  const start = after(3, { pull: decay(600) }).belief;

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

describe("replanning", () => {
  const { belief, plan } = after(4, { pull: decay(300) });
  const replan = (stock, from = plan) => adaptive.replan(belief, situationOf(catalog), from, stock);
  const meanPrice = ({ menu }) => meanBy(menu, ({ price }) => price);

  it("keeps the plan, and an edit to it, when the basket arrives whole", () => {
    const edited = { ...plan, menu: plan.menu.with(0, { ...plan.menu[0], price: 777 }) };
    expect(replan(stockOf(plan), edited).menu.map(({ price }) => price)).toEqual(
      edited.menu.map(({ price }) => price),
    );
  });

  it("asks more when all stock is short", () => {
    const short = Object.fromEntries(
      plan.bids.map(({ ingredient, quantity }) => [ingredient, Math.ceil(quantity / 7)]),
    );
    expect(meanPrice(replan(short))).toBeGreaterThan(1.1 * meanPrice(plan));
  });

  it("closes before the last dish when nearly every order would be lost", () => {
    const stock = catalog.byName.get(plan.menu[0].name).ingredients;
    expect(adaptive.shouldClose(belief, { catalog, plan, stock, reputation: 100, orders: 40 })).toBe(true);
  });
});

describe.skipIf(!hasRecordings)("on the real game", () => {
  it("foresees restaurant 5's orders in turn 81 from turns 74 and 75, and bids 1", () => {
    const real = createCatalog(recorded("recipes.json").map((recipe) => Recipe.parse(recipe)));
    const outcomes = parse(recordedText("outcomes.csv"), { columns: true, cast: true });
    const [first, second, last] = [74, 75, 81].map((turn) => ({
      turn,
      ourId: 5,
      ourAuction: null,
      bids: recorded(`turn-${turn}/bid_history.json`).map((bid) => PastBid.parse(bid)),
      restaurants: recorded(`turn-${turn}/restaurants.json`).map((json) => {
        const { id, menu, isOpen } = Restaurant.parse(json);
        const { revenue, reputation_before } = outcomes.find(
          (one) => one.turn === turn && one.restaurant_id === id,
        );
        const orders =
          id === 5 ? recorded(`turn-${turn}/meals.json`).map(() => ({ dish: null, served: true })) : null;
        return {
          id,
          menu,
          isOpen,
          revenue,
          orders,
          reputation: reputation_before,
          wasOpen: isOpen,
          stayedOpen: true,
        };
      }),
    }));
    const belief = [first, second].reduce(
      (old, turn) => adaptive.learn(old, turn, real),
      adaptive.prior(real),
    );
    const ours = last.restaurants.find(({ id }) => id === 5);
    const situation = situationOf(real, {
      reputation: ours.reputation,
      rivals: last.restaurants.filter((one) => one !== ours),
    });
    const plan = adaptive.plan(belief, situation);
    const plenty = Object.fromEntries(real.ingredients.map((name) => [name, 99]));
    const { low, high } = adaptive.replan(belief, situation, { ...plan, menu: ours.menu }, plenty).expected
      .orders;
    expect(ours.orders.length).toSatisfy((orders) => low < orders && orders < high);
    expect(Math.max(...plan.bids.map(({ bid }) => bid))).toBe(1);
  });
});
