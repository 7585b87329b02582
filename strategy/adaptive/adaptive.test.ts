import { parse } from "csv-parse/sync";
import { countBy, meanBy, range, sumBy } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../../game/catalog.ts";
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
      expect(shareOfBest({ pull }, after(6, { pull, hidden }).plan)).toBeGreaterThan(hidden ? 0.85 : 0.9);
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

  it("keeps one dish at 1 where the lowest price draws the customer, and not where each dish's does", () => {
    const lowest = (_price, _prestige, menu) => decay(790)(Math.min(...menu.map(({ price }) => price)));
    const prices = (pull) => after(4, { pull }).plan.menu.map(({ price }) => price);
    expect(countBy(prices(lowest), Number)).toEqual({ 1: 1, 1000: catalog.recipes.length - 1 });
    expect(prices(decay(400))).not.toContain(1);
  });

  it("stocks for a rush once the crowd has been seen to swing, and not while it is steady", () => {
    const ordersCovered = (crowds) => {
      const worlds = crowds.map((crowd) => ({ pull: decay(980), crowd }));
      const { plan } = playThrough(adaptive, worlds, catalog);
      return sumBy(plan.bids, ({ quantity }) => quantity) / 6.4 / plan.expected.orders.mid;
    };
    expect(ordersCovered([300, 120, 700, 200, 500, 150])).toBeGreaterThan(5);
    expect(ordersCovered([300, 300, 300, 300, 300, 300])).toBeLessThan(3.2);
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
