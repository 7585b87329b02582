import { expect, test } from "vitest";
import { replay, SMALL } from "../../evals/replay/testing/record.ts";
import { until } from "../../evals/testing/play.ts";
import { basketUnits } from "../../game/tools.ts";
import { order, playUnder } from "./testing/games.ts";

const [SPICE] = Object.keys(SMALL.recipes[0].ingredients);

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
  expect((await replay(game.folder)).differences).toBe(0);
});

test("buys nothing while no menu can be saved", async () => {
  const game = await playUnder([{ kind: "internalError", value: "save_menu", times: 10_000 }], {
    arena: { turns: 1 },
  });
  expect(game.profits).toEqual([0]);
  expect(game.notices).toMatchObject([
    { kind: "refused_call", text: expect.stringContaining("Internal error") },
  ]);
  expect(game.calls.length).toBeLessThan(150);
});

test("takes up a cap, a ban and another strategy with no restart, and the game replays exactly", async () => {
  const game = await playUnder([], {
    async script(table) {
      await until(table, 1, "waiting");
      await new Promise((resolve) => setTimeout(resolve, 20_000));
      order(table, { maxPrice: 120 });
      await until(table, 2, "closed_bid");
      await new Promise((resolve) => setTimeout(resolve, 20_000));
      order(table, { maxPrice: 120, bannedIngredients: [SPICE] }, "classic");
    },
  });
  expect(Math.max(...game.prices(1))).toBe(120);
  const baskets = game.done("closed_bid", 2).map(({ args }) => basketUnits(args.bids));
  expect(baskets.map((units) => SPICE in units)).toEqual([true, false]);
  expect(game.deps.memory.tables.turn_books.find().map(({ strategy }) => strategy)).toEqual([
    "adaptive",
    "classic",
  ]);
  expect(game.calls.filter(({ isDone }) => !isDone)).toEqual([]);
  expect((await replay(game.folder)).differences).toBe(0);
});
