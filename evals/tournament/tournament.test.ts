import { sumBy } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { classic } from "../../strategy/classic.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { drawWorld } from "../arena/world.ts";
import { champion } from "./fixed.ts";
import { BEST_FIXED } from "./hindsight.ts";
import { playGame } from "./play.ts";
import { summarise } from "./summary.ts";
import { CHAMPION, playMatch } from "./tournament.ts";
import { SEAT } from "./view.ts";

const recipes = generateRecipes();
const fixture = (family, seed = 1, turns = 4) => ({ seed, world: drawWorld(family, seed), recipes, turns });

describe("playMatch", () => {
  const tournament = {
    entrants: [adaptive, classic],
    recipes,
    families: ["recorded"],
    turns: 12,
    seed: 7,
    market: "buying",
  };
  const match = playMatch(tournament, 0);
  const profitOf = (name) => match.results[name].expectedProfit;

  it("puts adaptive near the best fixed policy, and well above the champion", () => {
    expect(profitOf("adaptive") / profitOf(BEST_FIXED)).toSatisfy((share) => share > 0.9 && share < 1.03);
    expect(profitOf("adaptive")).toBeGreaterThan(1.2 * profitOf(CHAMPION));
    expect(profitOf(CHAMPION)).toBeGreaterThan(profitOf("classic"));
  });

  it("gives the same game whoever else is entered", () => {
    expect(playMatch({ ...tournament, entrants: [adaptive] }, 0).results.adaptive).toEqual(
      match.results.adaptive,
    );
  });
});

describe("playGame", () => {
  it("has an expected profit that the drawn one averages to", () => {
    const results = [1, 2, 3, 4].map((seed) => playGame(adaptive, fixture("lavish", seed, 8), "off").result);
    expect(sumBy(results, (one) => one.profit) / sumBy(results, (one) => one.expectedProfit)).toBeCloseTo(
      1,
      1,
    );
  });

  it("hides rivals' meals where the world does", () => {
    const seen = [];
    playGame(
      { ...champion, learn: (_, record) => seen.push(...record.restaurants) },
      fixture("hidden-meals"),
      "off",
    );
    expect(new Set(seen.filter(({ orders }) => orders).map(({ id }) => id))).toEqual(new Set([SEAT]));
  });

  it("gains from honest traders, and pays nothing for a market without them", () => {
    const profit = (family, market) =>
      sumBy([1, 2, 3], (seed) => playGame(adaptive, fixture(family, seed), market).result.expectedProfit);
    expect(profit("traders", "all")).toBeGreaterThan(profit("traders", "off"));
    expect(profit("scarce", "all")).toBe(profit("scarce", "off"));
  });
});

describe("summarise", () => {
  const result = (profit) => ({
    profit,
    expectedProfit: profit,
    place: profit > 10_000 ? 1 : 2,
    orders: 10,
    served: 9,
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
    expect(ours).toMatchObject({ firstPlaces: 1, inStock: 0.9 });
  });

  it("claims no interval from one game, and counts a loss against the entrant", () => {
    expect(summarise([match(-50, 5000)]).overall[0].drawn.champion).toMatchObject({
      value: expect.closeTo(0.01),
      low: null,
    });
  });
});
