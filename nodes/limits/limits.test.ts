import { expect, test } from "vitest";
import { playUnder } from "./testing/games.ts";

test("learns a cap and a minimum bid from refusals that say nothing, and notices when they are lifted", async () => {
  const game = await playUnder([
    { kind: "maxPrice", value: 213, wording: "opaque", until: 2 },
    { kind: "minBid", value: 4, wording: "misleading", language: "zh", until: 2 },
  ]);
  expect(Math.max(...game.prices(1))).toBe(213);
  expect(Math.max(...game.prices(2))).toBeGreaterThan(213);
  expect(Math.min(...game.profits)).toBeGreaterThan(1000);
  expect(game.notices.map(({ kind, subject }) => [kind, subject])).toEqual([
    ["new_rule", "prices of at most 213, turn 1"],
    ["new_rule", "bids of at least 4, turn 1"],
    ["rule_lifted", "prices of at most 213; bids of at least 4, turn 2"],
  ]);
});

test("buys nothing while no menu can be saved", async () => {
  const game = await playUnder([{ kind: "internalError", value: "save_menu", times: 10_000 }], {
    arena: { turns: 1 },
  });
  expect(game.profits).toEqual([0]);
  expect(game.notices).toMatchObject([
    { kind: "refused_call", text: expect.stringContaining("Internal error") },
  ]);
  expect(game.calls.length).toBeLessThan(170);
});
