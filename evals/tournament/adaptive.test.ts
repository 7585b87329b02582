import { describe, expect, it } from "vitest";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { drawWorld } from "../arena/world.ts";
import { playGame } from "./play.ts";

const recipes = generateRecipes();
const sixTurnsOf = (family, seed) =>
  playGame(adaptive, { seed, world: drawWorld(family, seed), recipes, turns: 6 }, "off").turns;

describe("adaptive in the arena", () => {
  it("does not throw away the turn after it has learned that tastes changed", () => {
    const [struck, next] = sixTurnsOf("change", 169).slice(-2);
    expect(next.revenue).toBeGreaterThan(0.8 * struck.revenue);
  });

  it("reads from a cheap rival's takings that customers are thrifty, where meals are hidden", () => {
    // Here a listing earns most at a price of 374.
    const { asked, orders } = sixTurnsOf("hidden-meals", 288).at(-1);
    expect(asked / orders).toSatisfy((price) => price > 300 && price < 520);
  });

  it("does not take a price that nobody will pay for a small crowd", () => {
    // Here most stay at home, meals are hidden, and the best fixed price is about 130.
    const { asked, orders } = sixTurnsOf("wild", 3232).at(-1);
    expect(asked / orders).toBeLessThan(300);
  });
});
