import { sumBy, uniq } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../game/random.ts";
import { canCook } from "../game/stock.ts";
import { basketCost } from "../game/tools.ts";
import { Plan } from "./plan.ts";
import { STRATEGIES } from "./registry.ts";
import { OUR_ID, playThrough, recordOf, situationOf, someCatalog, stockOf } from "./testing/world.ts";

const dish = fc.nat(12).map((n) => `dish ${n}`);
const ingredient = fc.nat(8).map((n) => `ingredient ${n}`);
const menu = fc.array(fc.record({ name: dish, price: fc.oneof(fc.nat(1000), fc.constantFrom(0, 1e6)) }));
const stock = fc.dictionary(ingredient, fc.nat(30));
const id = fc.integer({ min: 1, max: 4 });
const reputation = fc.integer({ min: -20, max: 150 });
const seat = fc.record({
  id,
  reputation,
  menu,
  wasOpen: fc.boolean(),
  stayedOpen: fc.boolean(),
  revenue: fc.option(fc.integer({ min: -500, max: 1e6 })),
  orders: fc.option(fc.array(fc.record({ dish: fc.option(dish), served: fc.boolean() })), { freq: 2 }),
});
const status = fc.constantFrom("COMPLETED", "CANCELLED", "OUTBID");
const positive = fc.integer({ min: 1, max: 400 });
const record = fc.record({
  turn: fc.nat(99),
  ourId: fc.constant(OUR_ID),
  restaurants: fc.uniqueArray(seat, { selector: (one) => one.id }),
  bids: fc.array(
    fc.record({ restaurantId: id, ingredient, quantity: fc.nat(50), priceForEach: fc.nat(400), status }),
  ),
  ourAuction: fc.option(
    fc.record({ bids: fc.array(fc.record({ ingredient, bid: positive, quantity: positive })), won: stock }),
  ),
});
const rivals = fc.array(fc.record({ id, balance: fc.nat(), reputation, isOpen: fc.boolean(), menu }), {
  maxLength: 3,
});

const catalog = someCatalog();
const world = { pull: (price) => Math.exp(-price / 300) };

describe.each(Object.values(STRATEGIES))("$name", (strategy) => {
  it("gives a valid plan for any history, rivals, balance and catalog", () => {
    const property = fc.property(
      fc.constantFrom(0, 1, 2, 10).map((size) => someCatalog(size, 9)),
      fc.array(record, { maxLength: 4 }),
      fc.record({ rivals, reputation, balance: fc.constantFrom(-5, 0, 1, 7, 60, 2000, 1e7) }),
      stock,
      (recipes, history, changes, won) => {
        const belief = history.reduce(
          (old, turn) => strategy.learn(old, turn, recipes),
          strategy.prior(recipes),
        );
        const situation = situationOf(recipes, changes);
        const plan = Plan.parse(strategy.plan(belief, situation));
        expect(basketCost(plan.bids)).toBeLessThanOrEqual(Math.max(0, changes.balance));
        expect(uniq(plan.menu.map(({ name }) => name))).toHaveLength(plan.menu.length);
        expect([...plan.explanation, ...Object.values(plan.reasons)].join()).not.toMatch(/NaN|∞|undefined/);
        const revised = Plan.parse(strategy.replan(belief, situation, plan, won));
        expect(revised.menu.every(({ name }) => canCook(recipes.byName.get(name), won))).toBe(true);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 120 });
  });

  it("cooks the only recipe of a catalog", () => {
    const one = someCatalog(1);
    const { belief, plan } = playThrough(strategy, [], one);
    expect(strategy.replan(belief, situationOf(one), plan, stockOf(plan)).menu).toHaveLength(1);
  });

  it("is deterministic, and learning leaves the old belief as it was", () => {
    const { belief, plan } = playThrough(strategy, [world, world], catalog);
    strategy.learn(belief, recordOf(world, situationOf(catalog), plan), catalog);
    expect(strategy.plan(belief, situationOf(catalog, { turn: 2, random: seededRandom("turn", 2) }))).toEqual(
      plan,
    );
    expect(playThrough(strategy, [world, world], catalog).plan).toEqual(plan);
  });

  it("follows a nudge to price and to stock", () => {
    const crowded = { ...world, crowd: 6000 };
    const { belief } = playThrough(strategy, [crowded, crowded], catalog);
    const planWith = (nudge) => strategy.plan(belief, situationOf(catalog, { nudge, balance: 1e6 }));
    const plain = planWith({ price: 1, stock: 1 });
    const ratio = (plan, list, key) =>
      sumBy(plan[list], (one) => one[key]) / sumBy(plain[list], (one) => one[key]);
    expect(ratio(planWith({ price: 1.05, stock: 1 }), "menu", "price")).toBeCloseTo(1.05, 2);
    expect(ratio(planWith({ price: 1, stock: 0.95 }), "bids", "quantity")).toBeCloseTo(0.95, 1);
  });

  it("stays open with a full pantry, and closes with an empty one", () => {
    const { belief, plan } = playThrough(strategy, [world], catalog);
    const service = { catalog, plan, reputation: 100, orders: 0 };
    expect(strategy.shouldClose(belief, { ...service, stock: stockOf(plan) })).toBe(false);
    expect(strategy.shouldClose(belief, { ...service, stock: {} })).toBe(true);
  });
});
