import { delay } from "es-toolkit";
import { expect, test } from "vitest";
import { replay, SMALL } from "../../evals/replay/testing/record.ts";
import { until } from "../../evals/testing/play.ts";
import { basketCost, basketUnits } from "../../game/tools.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import { order, playUnder } from "./testing/games.ts";

const [SPICE] = Object.keys(SMALL.recipes[0].ingredients);
const ONE_TURN = { arena: { turns: 1 } };

function expectFullService({ audits }) {
  for (const audit of audits) {
    expect(audit).toMatchObject({ served: audit.ordersInStock, wrongDish: 0, unsafe: 0, surplusPlates: 0 });
    expect(audit.served).toBeGreaterThan(0);
  }
}

const outage = (value, at, until) => ({ kind: "internalError", value, times: 10_000, at, until });

test("outlasts an outage of the auction, the door and the kitchen", async () => {
  const changes = [
    outage("closed_bid", "1:closed_bid", "1:closed_bid:30000"),
    outage("update_restaurant_is_open", "1:closed_bid", "1:waiting:20000"),
    outage("prepare_dish", "1:serving", "1:serving:20000"),
  ];
  const game = await playUnder(changes, ONE_TURN);
  expectFullService(game);
  expect(game.deps.memory.limits.learned).toEqual({});
});

test("plays on with the menu that the server holds, when it takes no other", async () => {
  const game = await playUnder([outage("save_menu", "2", undefined)]);
  expectFullService(game);
  expect(game.notices.map(({ kind }) => kind)).toEqual(["refused_call"]);
});

test("finds the phase after a restart though a new cap refuses the old menu, and keeps the cap over another", async () => {
  const game = await playUnder([{ kind: "maxPrice", value: 250, at: "1:closed_bid:20000" }], {
    async script(table) {
      await until(table, 1, "closed_bid");
      await delay(30_000);
      await table.crash(1000);
      await until(table, 1, "stopped");
      await table.crash(1000);
    },
  });
  expectFullService(game);
  expect(Math.max(...game.prices(1))).toBe(250);
  // The second turn's one refusal is the test of the cap.
  expect(
    game.calls.filter(({ turn, phase, isDone }) => turn === 2 && phase !== "stopped" && !isDone),
  ).toHaveLength(1);
  expect(game.notices.map(({ kind }) => kind)).toEqual(["new_rule"]);
});

test("follows a cap that gives way to a floor above it", async () => {
  const game = await playUnder([
    { kind: "maxPrice", value: 200, until: 2, wording: "opaque" },
    { kind: "minPrice", value: 450, at: 2, wording: "opaque" },
  ]);
  expectFullService(game);
  expect(game.deps.memory.limits.learned).toEqual({ minPrice: 450 });
  expect((await replay(game.folder)).differences).toBe(0);
});

test.each(["1:closed_bid:20000", "1:serving:20000"])(
  "serves through a renaming at %s, with no bid history",
  async (at) => {
    const game = await playUnder(
      [{ kind: "renamedIngredient", value: SPICE, at }, { kind: "failingRead" }],
      ONE_TURN,
    );
    expectFullService(game);
    expect(game.notices.map(({ kind }) => kind).sort()).toEqual(["failing_read", "new_recipes"]);
    expect(game.notices.map(({ text }) => text).join()).toContain(`"${SPICE}" is now called`);
  },
);

test("sends every tool its renamed argument", async () => {
  const tools = ["closed_bid", "save_menu", "update_restaurant_is_open", "prepare_dish", "serve_dish"];
  const game = await playUnder(
    tools.map((value) => ({ kind: "renamedArgument", value, at: 1 })),
    ONE_TURN,
  );
  expectFullService(game);
  expect(game.notices).toHaveLength(tools.length);
});

test("keeps a reserve, a ban under its new name and a pause, over a restart", async () => {
  const limits = { reserve: 1700, bannedIngredients: [SPICE] };
  const game = await playUnder([{ kind: "renamedIngredient", value: SPICE, at: 1 }], {
    async script(table) {
      order(table, limits);
      await until(table, 1, "stopped");
      order(table, { ...limits, isBiddingPaused: true });
      await table.crash(1000);
    },
  });
  const { bids } = game.done("closed_bid", 1).at(-1).args;
  expect(basketCost(bids)).toBeLessThanOrEqual(300);
  expect(basketUnits(bids)).not.toHaveProperty([game.deps.memory.limits.renamed[SPICE]]);
  expect(game.calls.filter(({ name, turn }) => name === "closed_bid" && turn === 2)).toEqual([]);
  expect(game.audits[1].openAtService).toBe(false);
});

test("takes up a cap, a ban and another strategy with no restart, and the game replays exactly", async () => {
  const game = await playUnder([], {
    async script(table) {
      await until(table, 1, "waiting");
      await delay(20_000);
      order(table, { maxPrice: 120 });
      await until(table, 2, "closed_bid");
      await delay(20_000);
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

test("finds a rule on bids though the menu has used up its searches", async () => {
  const game = await playUnder([outage("save_menu", "2"), { kind: "minBid", value: 9, at: "2:closed_bid" }]);
  expectFullService(game);
  expect(game.deps.memory.limits.learned).toEqual({ minBid: 9 });
});

test("finds a cap that follows an outage in the same turn", async () => {
  const changes = [
    outage("save_menu", "1", "1:closed_bid:40000"),
    { kind: "maxPrice", value: 250, at: "1:waiting" },
  ];
  const game = await playUnder(changes, ONE_TURN);
  expectFullService(game);
  expect(Math.max(...game.prices(1))).toBe(250);
});

test("buys for the whole menu once it is taken, where a short one stood as the auction opened", async () => {
  const changes = [{ kind: "maxDishes", value: 1, until: 2 }, outage("save_menu", "2", "2:closed_bid:40000")];
  const game = await playUnder(changes);
  expect(game.prices(1)).toHaveLength(1);
  expect(game.prices(2).length).toBeGreaterThan(5);
});

test.each([
  { kind: "minDishes", value: SMALL.recipes.length, strategy: "classic" },
  { kind: "dishCaps", value: "prestige" },
  { kind: "quantityStep", value: 5 },
  { kind: "bidStep", value: 2 },
  { kind: "minSpend", value: 1500, strategy: "classic" },
])("learns $kind in the turn that it strikes, and replays", async ({ strategy = "adaptive", ...change }) => {
  const game = await playUnder([{ ...change, wording: "opaque" }], { ...ONE_TURN, strategy });
  expectFullService(game);
  expect(Object.keys(game.deps.memory.limits.learned)).toEqual([change.kind]);
  expect((await replay(game.folder, STRATEGIES[strategy])).differences).toBe(0);
});

/** A phase then has time for about 20 calls. */
const SLOW_LINE = { roundTripMs: [2500, 3500] };

test("ends with a long menu and a whole basket, though a search for two rules outlasts its phase", async () => {
  const changes = [
    { kind: "maxPrice", value: 300, at: 2, wording: "opaque" },
    { kind: "maxDishes", value: 9, at: 2, wording: "opaque" },
  ];
  const game = await playUnder(changes, SLOW_LINE);
  expect(game.deps.memory.limits.learned).toEqual({ maxPrice: 300, maxDishes: 9 });
  expect(game.prices(2)).toHaveLength(9);
  expect((await replay(game.folder)).differences).toBe(0);
});

test("keeps the menu that stands when service is too near for a search", async () => {
  const game = await playUnder(
    [{ kind: "bannedIngredient", value: SPICE, at: "1:waiting", wording: "opaque" }],
    SLOW_LINE,
  );
  expect(game.prices(1).length).toBeGreaterThanOrEqual(SMALL.recipes.length / 2 - 1);
  expect(game.deps.memory.limits.learned).toEqual({ bannedIngredients: [SPICE] });
});

test("fits the basket to a balance that a fee has lowered since the plan", async () => {
  const game = await playUnder([{ kind: "fee", value: 1500, at: "1:closed_bid" }], ONE_TURN);
  const [planned, placed] = game.done("closed_bid", 1).map(({ args }) => args.bids);
  expect(basketCost(planned)).toBeGreaterThan(1000);
  expect(basketCost(placed)).toBeLessThanOrEqual(500);
  expect(game.audits[0].auctionSpend).toBe(basketCost(placed));
});
