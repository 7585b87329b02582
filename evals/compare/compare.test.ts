import { randomLogNormal, randomNormal } from "d3-random";
import { range, sum } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../game/random.ts";
import { parseSpec } from "../../strategy/parameters.ts";
import { expectedProfitOf } from "../tournament/result.ts";
import { compare } from "./compare.ts";
import { ERROR_RATE, meanInterval, planLooks } from "./sequential.ts";
import { sourcesOf } from "./sources.ts";
import { searchParameters } from "./tune.ts";

const series = { families: range(13).map(String), seed: 1 };

/** Stands in for the games, with the profit that `profitOf(strategy, family)` gives. */
function poolOf(profitOf, stopAfter = Infinity) {
  return {
    async *map(jobs) {
      for (const { strategy, index } of jobs.slice(0, stopAfter)) {
        const family = index % series.families.length;
        yield {
          family: String(family),
          turns: [],
          result: { expectedProfit: profitOf(strategy, family), place: 1 },
        };
      }
    },
  };
}
const run = (...pool) => compare(poolOf(...pool), { series, strategies: ["a", "b"], budget: 78 });

describe("compare", () => {
  const random = seededRandom("compare");
  const [normal, skewed] = [randomNormal.source(random)(), randomLogNormal.source(random)()];

  it.each([
    ["normal noise", () => 1000 * normal()],
    ["heavy tails that differ by family", (_, family) => 100 * 1.5 ** family * skewed()],
    ["families that cancel out", (strategy, family) => 1000 * (normal() + (strategy === "b") * (family - 6))],
  ])("calls equal strategies different at most one time in twenty, with %s", async (_, profitOf) => {
    let wrong = 0;
    for (const _ of range(300)) wrong += (await run(profitOf)).verdict !== "unclear";
    expect(wrong / 300).toBeLessThanOrEqual(ERROR_RATE);
  });

  it("stops at the first look for a plain gain, and finds one that lies in a single family", async () => {
    expect(await run((strategy) => 100 * normal() - (strategy === "b") * 1000)).toMatchObject({
      verdict: "worse",
      games: 13,
      difference: { mid: expect.closeTo(-1000, -2.5) },
    });
    const inOne = await run((strategy, family) => 100 * normal() + (strategy === "b" && family === 4) * 9000);
    expect(inOne).toMatchObject({ verdict: "better", games: 26, stopped: "clear" });
  });

  it("says when no game differed, and reports on what an interruption leaves", async () => {
    expect(await run(() => 5)).toMatchObject({ verdict: "unclear", stopped: "identical", games: 13 });
    expect(await run(normal, 11)).toMatchObject({ stopped: "interrupted", games: 5 });
    expect(await run(normal, 3)).toBeUndefined();
  });
});

it("spends exactly the error rate over its looks, whatever the budget", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 33 }),
    fc.integer({ min: 2, max: 9999 }),
    (families, budget) => {
      const looks = planLooks(families, budget);
      expect(sum(looks.map(({ alpha }) => alpha))).toBeCloseTo(ERROR_RATE, 9);
      expect(looks.at(-1).games).toBe(budget);
    },
  );
  fc.assert(property, { seed: 1 });
});

it("gives Student's interval for one family", () => {
  // The tables' value for 4 degrees of freedom is 2.776.
  const { high } = meanInterval(
    [1, 2, 3, 4, 5].map((value) => ({ family: "one", value })),
    0.05,
  );
  expect(high).toBeCloseTo(3 + 2.776 * Math.sqrt(0.5), 2);
});

it("splits a difference into causes that add up to it", () => {
  const turn = fc
    .tuple(...range(5).map(() => fc.nat(500)))
    .map(([orders, price, lost, auctionSpend, trading]) => ({
      orders,
      asked: orders * price,
      revenue: Math.max(0, orders - lost) * price,
      auctionSpend,
      trading,
    }));
  const property = fc.property(turn, turn, (a, b) => {
    expect(sum(Object.values(sourcesOf(a, b)))).toBeCloseTo(expectedProfitOf(b) - expectedProfitOf(a), 5);
  });
  fc.assert(property, { seed: 1 });
});

it("searches its way to the best values through noise, and keeps to each one's range and step", async () => {
  const noise = randomNormal.source(seededRandom("search"))(0, 500);
  function profitOf(spec) {
    const { price, bid, kept } = parseSpec(spec).values;
    expect([bid % 1, kept]).toEqual([0, 7]);
    return 100_000 - 0.2 * (price - 700) ** 2 - 3000 * bid + noise();
  }
  const parameters = {
    price: { value: 200, min: 100, max: 1000 },
    bid: { value: 4, min: 1, max: 5, step: 1 },
  };
  const search = { series, source: "mine", fixed: { kept: 7 }, parameters, games: 104 };
  expect((await searchParameters(poolOf(profitOf), search)).values).toEqual({
    price: expect.closeTo(700, -2),
    bid: 1,
  });
});
