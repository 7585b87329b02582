import { randomPoisson } from "d3-random";
import { range, sum } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { createCatalog } from "../../game/catalog.ts";
import { seededRandom } from "../../game/random.ts";
import { hasRecordings, RECORDINGS, recorded } from "../../game/testing/recordings.ts";
import { Recipe } from "../../game/wire.ts";
import { recordOf, situationOf, someCatalog } from "../../strategy/testing/world.ts";
import { logChance, rangeOf } from "./distribution.ts";
import { scoreHeldOut } from "./held-out.ts";
import { readPanel } from "./panel.ts";
import { forecastGame, reportOn } from "./score.ts";

describe("a distribution", () => {
  it("gives chances that sum to 1, and a geometric count's exactly", () => {
    const mixed = { means: [0.5, 4, 20], dispersion: 3, zeroInflation: 0.3 };
    expect(sum(range(400).map((count) => Math.exp(logChance(mixed, count))))).toBeCloseTo(1, 5);
    expect(Math.exp(logChance({ means: [1], dispersion: 1, zeroInflation: 0 }, 2))).toBeCloseTo(1 / 8);
  });

  it("has a range that holds as often as it claims", () => {
    const { low, high, claimed } = rangeOf({ means: [30], dispersion: 1e6, zeroInflation: 0 });
    const draws = range(4000).map(randomPoisson.source(seededRandom("range"))(30));
    expect(claimed).toSatisfy((share) => share >= 0.9 && share < 0.93);
    expect(draws.filter((count) => count >= low && count <= high).length / draws.length).toBeCloseTo(
      claimed,
      1.5,
    );
  });
});

describe("a simulated game", () => {
  const catalog = someCatalog();
  const plan = { menu: catalog.recipes.map(({ name }) => ({ name, price: 700 })), bids: [] };
  const turnWith = (crowd, turn) =>
    recordOf({ pull: (price) => Math.exp(-price / 700), crowd }, situationOf(catalog, { turn }), plan);
  const turns = range(6).map((turn) => turnWith(250, turn));
  const forecasts = forecastGame({ name: "one", catalog, turns });

  it("is forecast better than by every baseline", () => {
    const { logScore, coverage, baselines } = reportOn(forecasts);
    expect(logScore).toBeGreaterThan(Math.max(...Object.values(baselines).map((one) => one.logScore)));
    expect(coverage).toBeGreaterThan(0.85);
  });

  it("is forecast without a look at the turn's own outcome", () => {
    const surged = forecastGame({ name: "one", catalog, turns: [...turns.slice(0, 2), turnWith(2500, 2)] });
    const ranges = (rows) =>
      rows.filter(({ turn }) => turn === 2).map(({ low, mid, high }) => [low, mid, high]);
    expect(ranges(surged)).toEqual(ranges(forecasts));
  });
});

describe.skipIf(!hasRecordings)("the real panel", () => {
  it("has 85% to 95% of its outcomes in the 90% ranges, on held-out turns too, and beats the baselines", () => {
    const catalog = createCatalog(recorded("recipes.json").map((recipe) => Recipe.parse(recipe)));
    const games = [...readPanel(`${RECORDINGS}/panel`, expect.unreachable)].map(([name, turns]) => ({
      name,
      catalog,
      turns,
    }));
    for (const report of [reportOn(games.flatMap((game) => forecastGame(game))), scoreHeldOut(games)]) {
      expect(report.coverage).toSatisfy((share) => share >= 0.85 && share <= 0.95);
      for (const baseline of Object.values(report.baselines))
        expect(report.logScore).toBeGreaterThan(baseline.logScore);
    }
  });
});
