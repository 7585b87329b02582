import { expect, it } from "vitest";
import { generateRecipes } from "../../arena/recipes/generate.ts";
import { checkEstimates, halfTheMenu, pricedAt } from "./testing/coverage.ts";

const recipes = generateRecipes();
const holds = ({ low, truth, high }) => low <= truth && truth <= high;

it.each([
  [
    "that the learner's model holds",
    ["price-650", "price-blind", "mean-price", "swinging", "shutting", "hidden-meals"],
  ],
  [
    "that it does not",
    ["half-budget", "four-purses", "saturating", "archetypes", "linear", "change", "scarce", "wild"],
  ],
])("gives ranges that hold the arena's truth, in worlds %s", (worlds, families) => {
  const checks = families.flatMap((family, index) =>
    checkEstimates({ family, seed: 8001 + index, recipes, turns: 6 }, [
      pricedAt(0.8),
      pricedAt(0.5),
      halfTheMenu,
    ]),
  );
  const turns = checks.flatMap(({ byTurn }) => byTurn);
  const ranges = {
    profit: turns.map(({ profit }) => profit),
    difference: turns.map(({ difference }) => difference),
    game: checks.map(({ total }) => total),
  };
  for (const [name, all] of Object.entries(ranges)) {
    const held = all.filter(holds).length;
    console.log(`In worlds ${worlds}, ${name}: ${held} of ${all.length}`);
    expect(held / all.length).toBeGreaterThan(name === "game" ? 0.8 : 0.88);
  }
  // Ranges that held everything by saying nothing would give no verdict.
  expect(ranges.game.filter(({ low, high }) => low > 0 || high < 0).length).toBeGreaterThan(
    checks.length / 3,
  );
});
