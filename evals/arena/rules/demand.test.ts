import { range, sum } from "es-toolkit";
import { mean, standardDeviation } from "simple-statistics";
import { expect, test } from "vitest";
import { gameAt, recipes, until } from "../testing/play.ts";
import { DEFAULT_WORLD, drawWorld } from "../world.ts";
import { crowdNow, expectedOrders, pullOf } from "./demand.ts";

const menuOf = (dishes, price) => recipes.slice(0, dishes).map(({ name }) => ({ name, price }));

function open(call, seat, items) {
  call("save_menu", { items }, seat);
  call("update_restaurant_is_open", { is_open: true }, seat);
}

test.each([
  "recorded",
  "linear",
  "power",
  "logistic",
  "prestige",
  "archetypes",
  "stay-home",
  "weak-breadth",
  "four-purses",
  "lowest-price",
])("the draws agree with expectedOrders in a %s world", (family) => {
  const drawn = drawWorld(family, 1);
  const demand = { ...drawn.demand, crowd: 2000, swing: 0 };
  const { game, call } = gameAt("waiting", { world: { ...drawn, demand }, autoServe: true });
  open(call, 1, [...menuOf(30, 150).slice(3), ...menuOf(3, 20)]);
  open(call, 2, menuOf(60, 400));
  const expected = expectedOrders(demand, game.catalog, game.state.teams);
  until(game, "stopped");
  for (const [index, { id, menu }] of game.state.teams.entries()) {
    for (const listings of [menu.length, 3]) {
      const names = menu.slice(-listings).map(({ name }) => name);
      const got = game.state.orders.filter(
        (order) => order.restaurantId === id && names.includes(order.dish),
      );
      const mean = sum(expected[index].slice(-listings));
      expect(Math.abs(got.length - mean)).toBeLessThan(4 * Math.sqrt(mean) + 1);
    }
  }
});

test("a restaurant that is closed, or has no menu, gets no customers", () => {
  const { game, call } = gameAt("waiting");
  call("save_menu", { items: menuOf(5, 10) }, 1);
  call("update_restaurant_is_open", { is_open: true }, 2);
  until(game, "stopped");
  expect(game.state.orders).toEqual([]);
});

test("the crowd and the rivals' bids are the same whatever a seat plays, and differ by seed", () => {
  function draws(seed, dishes) {
    const world = { ...DEFAULT_WORLD, demand: { ...DEFAULT_WORLD.demand, crowd: 50 } };
    const { game, call } = gameAt("speaking", { seed, world, seats: [1], rivals: 6, autoServe: true });
    open(call, 1, menuOf(dishes, dishes));
    until(game, "closed_bid");
    const bids = game.state.teams.map((team) => team.bids);
    until(game, "stopped");
    until(game, "serving");
    return { bids, arrivals: game.state.queue.filter(({ what }) => what.kind === "arrival") };
  }
  expect(draws(1, 200)).toEqual(draws(1, 2));
  expect(draws(2, 2).arrivals).not.toEqual(draws(1, 2).arrivals);
});

test.each([
  ["price-650", (p) => Math.exp(-p / 650)],
  ["price-980", (p) => Math.exp(-p / 980)],
  ["price-power", (p) => Math.max(p, 20) ** -0.25],
  ["price-blind", () => 1],
  ["half-thrifty", () => 1, (p) => Math.exp(-p / 315)],
  ["half-budget", () => 1, (p) => 1 / (1 + Math.exp((p - 325) / 49))],
  ["four-purses", (p) => Math.exp(-p / 233), (p) => Math.exp(-p / 466), () => 1, () => 1],
  ["mean-price", (p, n, first) => (n ** 0.93 * Math.exp(-(first + (n - 1) * p) / n / 1020)) / n],
  [
    "saturating",
    (p, n, first) => ((n ** -3 + 192 ** -3) ** (-1 / 3) * Math.exp(-(first + (n - 1) * p) / n / 885)) / n,
  ],
  ["lowest-price", (_, n, first) => (n ** 0.89 * Math.exp(-first / 790)) / n],
  ["first-afternoon", (p, n) => (n ** 0.17 * Math.exp(-p / 980)) / n],
])("a listing's weight in a %s world is the one fitted to the real event", (family, ...weights) => {
  const { catalog } = gameAt("speaking").game;
  const pulls = (price, dishes, first) => {
    const menu = [...menuOf(1, first), ...menuOf(dishes, price).slice(1)];
    return pullOf(drawWorld(family, 1).demand, catalog, { menu, reputation: 100 }).map(
      ({ listings }) => listings[1],
    );
  };
  const [small, large] = [
    [10, 8, 5],
    [400, 250, 90],
  ];
  expect(pulls(...large).map((pull, kind) => pull / pulls(...small)[kind])).toEqual(
    weights.map((weight) => expect.closeTo(weight(...large) / weight(...small), 6)),
  );
});

test("the crowd swings around its mean", () => {
  const { game } = gameAt("speaking", { world: drawWorld("swinging", 1) });
  const { crowd, swing } = game.state.setup.world.demand;
  const crowds = range(2000).map((turn) => crowdNow({ ...game, state: { ...game.state, turn } }));
  expect(mean(crowds) / crowd).toBeCloseTo(1, 0.7);
  expect(standardDeviation(crowds.map(Math.log))).toBeCloseTo(swing, 1);
});

test("the customers of rivals that shut in service go to whoever is open", () => {
  const ordersWith = (shutting) => {
    const { game, call, seat } = gameAt("waiting", {
      world: { ...DEFAULT_WORLD, shutting },
      rivals: 24,
      autoServe: true,
    });
    open(call, 1, menuOf(10, 500));
    until(game, "stopped");
    return { ours: seat.audit.orders, all: game.state.orders.length };
  };
  const [steady, shut] = [ordersWith(0), ordersWith(1)];
  expect(shut.all).toBe(steady.all);
  expect(shut.ours).toBeGreaterThan(2 * steady.ours);
});
