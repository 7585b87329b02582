import { meanBy, sumBy } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { combineLimits } from "../game/limits.ts";
import { canCook } from "../game/stock.ts";
import { basketCost } from "../game/tools.ts";
import { adaptive } from "./adaptive/adaptive.ts";
import { STRATEGIES } from "./registry.ts";
import { playThrough, situationOf, someCatalog, stockOf } from "./testing/world.ts";
import { limitMenu, limitPlan } from "./within-limits.ts";

const catalog = someCatalog();
const world = { pull: (price) => Math.exp(-price / 980) };
const under = (part) => situationOf(catalog, { limits: combineLimits(part) });
const highestPrice = ({ menu }) => Math.max(...menu.map(({ price }) => price));
const units = ({ bids }) => sumBy(bids, ({ quantity }) => quantity);

describe.each(Object.values(STRATEGIES))("$name", (strategy) => {
  const { belief } = playThrough(strategy, [world, world], catalog);

  it("plans and replans within any limits", () => {
    const upTo = (max) => fc.integer({ min: 1, max });
    const some = fc.record(
      {
        minPrice: upTo(500),
        maxPrice: upTo(1000),
        priceStep: upTo(50),
        maxDishes: upTo(130),
        minBid: upTo(6),
        maxBid: upTo(9),
        minQuantity: upTo(9),
        maxQuantity: upTo(30),
        maxLines: upTo(30),
        maxUnits: upTo(900),
        reserve: upTo(21_000),
        bannedIngredients: fc.subarray(catalog.ingredients, { maxLength: 3 }),
      },
      { requiredKeys: [] },
    );
    const property = fc.property(some, some, (first, second) => {
      const plan = strategy.plan(belief, under(first));
      expect(limitPlan(plan, under(first))).toEqual(plan);
      const { menu } = strategy.replan(belief, under(second), plan, stockOf(plan));
      expect(limitMenu(menu, under(second))).toEqual(menu);
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });

  it.each([
    { maxDishes: 10 },
    { maxLines: 20 },
    { minBid: 5 },
    { reserve: 19_700 },
    { bannedIngredients: ["ingredient 3"] },
  ])("can cook all that it lists under %o, and gives a reason for each line", (part) => {
    const plan = strategy.plan(belief, under(part));
    expect(plan.menu.length).toBeGreaterThan(0);
    expect(plan.menu.every(({ name }) => canCook(catalog.byName.get(name), stockOf(plan)))).toBe(true);
    expect(Object.keys(plan.reasons)).toEqual(Object.keys(stockOf(plan)));
  });

  it("raises its prices when a cap is lifted after the auction", () => {
    const capped = strategy.plan(belief, under({ maxPrice: 60 }));
    expect(highestPrice(capped)).toBe(60);
    expect(highestPrice(strategy.replan(belief, under({}), capped, stockOf(capped)))).toBeGreaterThan(100);
  });
});

describe("adaptive", () => {
  const { belief } = playThrough(adaptive, Array(4).fill(world), catalog);
  const planUnder = (part) => adaptive.plan(belief, under(part));
  const free = planUnder({});

  it("expects the larger crowd that a price cap brings, and stocks for it", () => {
    const capped = planUnder({ maxPrice: 300 });
    expect(capped.expected.orders.mid).toBeGreaterThan(1.5 * free.expected.orders.mid);
    expect(units(capped)).toBeGreaterThan(units(free));
  });

  it("fills a capped menu, with dishes that are cheap to stock where units are dear", () => {
    const { menu } = planUnder({ maxDishes: 20, minBid: 20 });
    const size = ({ name }) => Object.keys(catalog.byName.get(name).ingredients).length;
    expect(menu).toHaveLength(20);
    expect(meanBy(menu, size)).toBeLessThan(meanBy(catalog.recipes, size) - 0.5);
  });

  it("holds a thinner margin at a higher minimum bid", () => {
    const dear = planUnder({ minBid: 10 });
    expect(units(dear)).toBeLessThan(0.85 * units(free));
    expect(basketCost(dear.bids)).toBe(10 * units(dear));
  });
});

it("adaptive expects no more than caps by dish allow", () => {
  const dishCaps = Object.fromEntries(catalog.recipes.map(({ name }) => [name, 100]));
  const { menu, expected } = adaptive.plan(adaptive.prior(catalog), under({ dishCaps }));
  expect(highestPrice({ menu })).toBe(100);
  expect(expected.profit.mid).toBeLessThan(100 * expected.orders.mid);
});

it("adaptive costs its stock at the bid that a step allows", () => {
  const { belief } = playThrough(adaptive, [world, world], catalog);
  const stepped = under({ bidStep: 10 });
  const [plan, free] = [stepped, under({})].map((situation) => adaptive.plan(belief, situation));
  expect(limitPlan(plan, stepped)).toEqual(plan);
  expect(units(plan)).toBeLessThan(0.9 * units(free));
});
