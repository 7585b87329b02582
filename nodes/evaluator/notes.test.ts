import fc from "fast-check";
import { expect, test } from "vitest";
import { Nudge } from "../../strategy/plan.ts";
import { type Figures, Move, STEP, weigh } from "./notes.ts";

const turn = ({ margin = 9000, wasteCost = 300, lostForStock = 0, lostWhileAway = 0 }) =>
  ({
    cost: 10_000 - margin,
    expectedMargin: 9000,
    revenue: 10_000,
    analysis: { wasteCost, lostForStock, lostWhileAway, auction: { unitsAsked: 500, unitsWon: 500 } },
  }) as Figures;

test.each([
  ["a turn on plan", {}, "raise", { price: 1.01, stock: 1.03 }],
  ["a turn on plan", {}, "lower", { price: 1, stock: 1 }],
  ["a poor, wasteful turn", { margin: 4000, wasteCost: 3000 }, "lower", { price: 0.99, stock: 0.97 }],
  ["a poor, wasteful turn", { margin: 4000, wasteCost: 3000 }, "raise", { price: 1, stock: 1 }],
  ["a turn that ran out", { margin: 4000, lostForStock: 3 }, "lower", { price: 1, stock: 1.03 }],
  ["a turn that ran out", { margin: 4000, lostForStock: 3 }, "keep", { price: 1, stock: 1.03 }],
  [
    "a turn that an outage spoilt",
    { margin: -900, wasteCost: 3000, lostWhileAway: 11 },
    "lower",
    { price: 1, stock: 1 },
  ],
] as const)("after %s (%j), advice to %s gives %j", (_, figures, move, nudge) => {
  expect(weigh({ price: move, stock: move }, turn(figures)).nudge).toEqual(nudge);
});

test("no advice moves a lever by more than a step, or lowers one after stock ran out", () => {
  const move = fc.constantFrom(...Move.options);
  const figures = fc.record({ margin: fc.integer(), wasteCost: fc.nat(5000), lostForStock: fc.nat(2) });
  fc.assert(
    fc.property(fc.record({ price: move, stock: move }), figures, (moves, given) => {
      const nudge = Nudge.parse(weigh(moves, turn(given)).nudge);
      for (const lever of ["price", "stock"] as const) {
        expect([1 - STEP[lever], 1, 1 + STEP[lever]]).toContain(nudge[lever]);
        if (given.lostForStock > 0) expect(nudge[lever]).toBeGreaterThanOrEqual(1);
      }
    }),
    { seed: 1 },
  );
});
