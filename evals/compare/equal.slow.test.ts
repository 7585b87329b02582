import { groupBy, range } from "es-toolkit";
import { expect, it } from "vitest";
import { seededRandom } from "../../game/random.ts";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { pick } from "../arena/draw.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { drawWorld, FAMILY_GROUPS } from "../arena/world.ts";
import { playGame } from "../tournament/play.ts";
import { compare } from "./compare.ts";
import { ERROR_RATE } from "./sequential.ts";

const COMPARISONS = 2000;
const families = FAMILY_GROUPS.fitted;
const recipes = generateRecipes();

/** As good as adaptive, but never the same in one game. */
const withDice = (salt) => ({
  ...adaptive,
  plan: (belief, situation) =>
    adaptive.plan(belief, { ...situation, random: seededRandom(salt, situation.turn) }),
});

it("calls two equal strategies different at most one time in twenty, with the noise of real games", async () => {
  const games = range(3 * families.length).map((seed) => {
    const world = drawWorld(families[seed % families.length], seed);
    const plays = ["a", "b", "c"].map((salt) =>
      playGame(withDice(salt + seed), { seed, world, recipes, turns: 4 }, "off"),
    );
    return { family: world.family, results: plays.map(({ result }) => result) };
  });

  // Each comparison draws its games from those, and deals each side one of the game's results at random.
  const [byFamily, random] = [groupBy(games, ({ family }) => family), seededRandom("equal")];
  const pool = {
    async *map(jobs) {
      let game;
      for (const { index, strategy } of jobs) {
        const family = families[index % families.length];
        if (strategy === "a") game = pick(byFamily[family], random());
        yield { family, turns: [], result: pick(game.results, random()) };
      }
    },
  };
  let wrong = 0;
  for (const _ of range(COMPARISONS)) {
    const { verdict, stopped } = await compare(pool, {
      series: { families },
      strategies: ["a", "b"],
      budget: 78,
    });
    expect(stopped).not.toBe("identical");
    wrong += verdict !== "unclear";
  }
  console.log(`Called different in ${wrong} of ${COMPARISONS} comparisons.`);
  expect(wrong / COMPARISONS).toBeLessThanOrEqual(ERROR_RATE);
});
