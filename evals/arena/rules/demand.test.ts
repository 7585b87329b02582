import { sum } from "es-toolkit";
import { expect, test } from "vitest";
import { gameAt, recipes, until } from "../testing/play.ts";
import { DEFAULT_WORLD, drawWorld } from "../world.ts";
import { expectedOrders } from "./demand.ts";

const menuOf = (dishes, price) => recipes.slice(0, dishes).map(({ name }) => ({ name, price }));

function open(call, seat, items) {
  call("save_menu", { items }, seat);
  call("update_restaurant_is_open", { is_open: true }, seat);
}

test.each(["recorded", "linear", "power", "logistic", "prestige", "archetypes", "stay-home", "weak-breadth"])(
  "the draws agree with expectedOrders in a %s world",
  (family) => {
    const drawn = drawWorld(family, 1);
    const demand = { ...drawn.demand, crowd: 2000 };
    const { game, call } = gameAt("waiting", { world: { ...drawn, demand }, autoServe: true });
    open(call, 1, [...menuOf(30, 150).slice(3), ...menuOf(3, 20)]);
    open(call, 2, menuOf(60, 400));
    const expected = expectedOrders(demand, game.catalog, game.state.houses);
    until(game, "stopped");
    for (const [index, { id, menu }] of game.state.houses.entries()) {
      for (const listings of [menu.length, 3]) {
        const names = menu.slice(-listings).map(({ name }) => name);
        const got = game.state.orders.filter(
          (order) => order.restaurantId === id && names.includes(order.dish),
        );
        const mean = sum(expected[index].slice(-listings));
        expect(Math.abs(got.length - mean)).toBeLessThan(4 * Math.sqrt(mean) + 1);
      }
    }
  },
);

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
    const bids = game.state.houses.map((house) => house.bids);
    until(game, "stopped");
    until(game, "serving");
    return { bids, arrivals: game.state.queue.filter(({ what }) => what.kind === "arrival") };
  }
  expect(draws(1, 200)).toEqual(draws(1, 2));
  expect(draws(2, 2).arrivals).not.toEqual(draws(1, 2).arrivals);
});
