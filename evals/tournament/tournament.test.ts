import { sumBy } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { classic } from "../../strategy/classic.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { REACTING_RIVALS } from "../arena/rivals/reacting/reacting.ts";
import { drawWorld, STEADY_WORLD } from "../arena/world.ts";
import { champion, fixedStrategy } from "./fixed.ts";
import { BEST_FIXED } from "./hindsight.ts";
import { playGame } from "./play.ts";
import { summarise } from "./summary.ts";
import { CHAMPION, playMatch } from "./tournament.ts";

const recipes = generateRecipes();
const fixture = (family, seed = 1, turns = 4) => ({ seed, world: drawWorld(family, seed), recipes, turns });

const ALONE = { market: "buying", together: false };
const { copier, undercutter, cornerer, learner } = REACTING_RIVALS;

describe("playMatch", () => {
  it("puts adaptive near the best fixed policy, and well above the champion", () => {
    const { results } = playMatch([adaptive, classic], fixture("recorded", 7, 12), ALONE);
    const profitOf = (name) => results[name].expectedProfit;
    expect(profitOf("adaptive") / profitOf(BEST_FIXED)).toSatisfy((share) => share > 0.9 && share < 1.03);
    expect(profitOf("adaptive")).toBeGreaterThan(1.2 * profitOf(CHAMPION));
    expect(profitOf(CHAMPION)).toBeGreaterThan(profitOf("classic"));
  });

  it("lets the best fixed policy list one dish at 1 where that draws the customer, and stock for the swings", () => {
    const policyIn = (family) => playMatch([], fixture(family, 3, 6), ALONE).bestFixed;
    expect(policyIn("lowest-price")).toMatchObject({ bait: true, dishes: recipes.length });
    expect(policyIn("swinging")).toSatisfy(({ bait, margin }) => !bait && margin > 1);
  });

  it("seats entrants and reacting rivals in one game, where each sees the same profits", () => {
    const game = { ...fixture("price-980", 1, 2), reacting: [copier] };
    const { results } = playMatch([champion, learner], game, { ...ALONE, together: true });
    expect(results.champion.opponents).toEqual({
      learner: results.learner.profit,
      copier: results.learner.opponents.copier,
    });
  });
});

describe("playGame", () => {
  it.each([
    ["runs out of stock", champion],
    ["closes early", { ...learner, shouldClose: (_, { orders }) => orders > 20 }],
  ])("has an expected profit that the drawn one averages to, for a strategy that %s", (_, strategy) => {
    const results = [1, 2, 3, 4].map(
      (seed) => playGame(strategy, fixture("shutting", seed, 6), "off").result,
    );
    const ratio = sumBy(results, (one) => one.profit) / sumBy(results, (one) => one.expectedProfit);
    expect(Math.abs(ratio - 1)).toBeLessThan(0.08);
  });

  it("hides rivals' meals where the world does", () => {
    const seen = [];
    playGame(
      { ...champion, learn: (_, record) => seen.push(...record.restaurants) },
      fixture("hidden-meals"),
      "off",
    );
    expect(new Set(seen.filter(({ orders }) => orders).map(({ id }) => id))).toEqual(new Set([1]));
  });

  it("trades where there are traders, and pays nothing for a market without them", () => {
    const trades = (family) =>
      playGame(adaptive, fixture(family, 1, 2), "all").turns.some(({ trading }) => trading !== 0);
    expect([trades("traders"), trades("scarce")]).toEqual([true, false]);
  });
});

describe("a rival that reacts", () => {
  /** What a seat that leads with every dish at 600 and then 900 sees of the rival, in turn 3. */
  function meet(rival) {
    const records = [];
    const seat = {
      ...fixedStrategy("seat", ({ turn, catalog }) => ({
        menu: recipes.map(({ name }) => ({ name, price: turn < 3 ? 600 : 900, expectedOrders: 0 })),
        bids: catalog.ingredients.map((ingredient) => ({ ingredient, bid: 1, quantity: turn < 2 ? 32 : 60 })),
      })),
      learn: (_, record) => records.push(record),
    };
    const world = { ...STEADY_WORLD, demand: { ...STEADY_WORLD.demand, priceScale: 300 } };
    playGame(seat, { ...fixture("recorded"), world, rivals: 0, reacting: [rival] }, "off");
    const prices = records.map(({ restaurants }) => restaurants.find(({ id }) => id === 2).menu[0].price);
    return { prices, won: Object.keys(records[2].ourAuction.won).length };
  }

  it("copies the leader's last menu, or undercuts its present one", () => {
    expect(meet(copier).prices).toEqual([800, 540, 540]);
    expect(meet(undercutter).prices).toEqual([750, 450, 675]);
  });

  it("corners ingredients, even in a world of ample supply", () => {
    expect(meet(cornerer).won).toBeLessThan(meet(copier).won);
  });

  it("learns to charge less where customers mind prices", () => {
    expect(meet(learner).prices).toEqual([1000, 800, 640]);
  });
});

describe("summarise", () => {
  const result = (profit) => ({
    profit,
    expectedProfit: profit,
    place: profit > 10_000 ? 1 : 2,
    orders: 10,
    served: 9,
    afterFirstTurn: { orders: 5, served: 5 },
    opponents: { copier: 6000 },
  });
  const match = (ours, theirs) => ({
    world: { family: "recorded", supply: null },
    results: { ours: result(ours), [CHAMPION]: result(theirs), [BEST_FIXED]: result(20_000) },
  });

  it("takes geometric means, leaving out a yardstick that made nothing", () => {
    const [ours] = summarise([match(5000, 5000), match(20_000, 5000), match(9000, -400)]).overall;
    expect(ours.drawn.champion).toMatchObject({
      value: expect.closeTo(2),
      low: 1,
      high: expect.closeTo(4),
      games: 2,
    });
    expect(ours).toMatchObject({
      firstPlaces: 1,
      inStock: 0.9,
      inStockAfterFirstTurn: 1,
      ahead: { copier: 2 },
    });
  });

  it("shows a steady paired gain that the spread between games would hide", () => {
    const [, { paired }] = summarise(
      [10_000, 90_000, 400_000].map((ours) => match(ours, ours + 1200)),
    ).overall;
    expect(paired).toMatchObject({ against: "ours", expected: { value: 1200, low: 1200, high: 1200 } });
  });

  it("claims no interval from one game, and counts a loss against the entrant", () => {
    expect(summarise([match(-50, 5000)]).overall[0].drawn.champion).toMatchObject({
      value: expect.closeTo(0.01),
      low: null,
    });
  });
});
