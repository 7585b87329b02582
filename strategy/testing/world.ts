import { randomPoisson } from "d3-random";
import { range, sum } from "es-toolkit";
import { createCatalog } from "../../game/catalog.ts";
import { seededRandom } from "../../game/random.ts";
import { basketUnits } from "../../game/tools.ts";
import { NO_NUDGE } from "../plan.ts";

export const OUR_ID = 1;

export function someCatalog(size = 120, pantry = 30) {
  const random = seededRandom("catalog", size);
  const pick = () => [`ingredient ${Math.floor(random() * pantry)}`, 1];
  return createCatalog(
    range(size).map((i) => ({
      name: `dish ${i}`,
      preparationTimeMs: 5000,
      prestige: 23 + Math.floor(random() * 78),
      ingredients: Object.fromEntries(range(7).map(pick)),
    })),
  );
}

export function someRivals(catalog) {
  const prices = [60, 120, 180, 250, 330, 420, 550, 700, 850, 150, 280, 100];
  return prices.map((price, i) => ({
    id: i + 2,
    // Far behind, so that a strategy plays for profit.
    balance: -1e7,
    reputation: 100,
    isOpen: true,
    menu: catalog.recipes.filter((_, n) => n % (1 + (i % 5) ** 2) === 0).map(({ name }) => ({ name, price })),
  }));
}

export function situationOf(catalog, changes = {}) {
  return {
    turn: 1,
    catalog,
    balance: 20_000,
    reputation: 100,
    rivals: someRivals(catalog),
    nudge: NO_NUDGE,
    random: seededRandom("situation"),
    ...changes,
  };
}

/** Each menu's expected orders by dish, where every listing pulls `pull(price, prestige, menu)`. */
export function ratesOf({ crowd = 300, pull, breadth = 1 }, menus, catalog) {
  const pulls = menus.map((menu) =>
    menu.map(
      ({ name, price }) =>
        pull(price, catalog.byName.get(name).prestige, menu) * menu.length ** (breadth - 1),
    ),
  );
  const total = sum(pulls.flat());
  return pulls.map((dishes) => dishes.map((one) => (crowd * one) / total));
}

/** A turn of a world that is written apart from both the strategy's model and the arena. */
export function recordOf(world, situation, plan) {
  const { turn, rivals, catalog } = situation;
  const seats = [{ id: OUR_ID, menu: plan.menu }, ...rivals];
  const rates = ratesOf(
    world,
    seats.map(({ menu }) => menu),
    catalog,
  );
  const poisson = randomPoisson.source(seededRandom("orders", turn));
  const restaurants = seats.map(({ id, menu }, seat) => {
    const sold = menu.flatMap((dish, i) => Array(poisson(rates[seat][i])()).fill(dish));
    const isHidden = world.hidden && id !== OUR_ID;
    return {
      id,
      menu,
      reputation: 100,
      wasOpen: true,
      stayedOpen: true,
      revenue: sum(sold.map(({ price }) => price)),
      orders: isHidden ? null : sold.map(({ name }) => ({ dish: name, served: true })),
    };
  });
  return { turn, ourId: OUR_ID, restaurants, bids: [], ourAuction: { bids: plan.bids, won: stockOf(plan) } };
}

export const stockOf = (plan) => basketUnits(plan.bids);

/** Plays one turn in each of `worlds`, and plans the next. */
export function playThrough(strategy, worlds, catalog) {
  let belief = strategy.prior(catalog);
  const at = (turn) => situationOf(catalog, { turn, random: seededRandom("turn", turn) });
  worlds.forEach((world, turn) => {
    const plan = strategy.plan(belief, at(turn));
    belief = strategy.learn(belief, recordOf(world, at(turn), plan), catalog);
  });
  return { belief, plan: strategy.plan(belief, at(worlds.length)) };
}

/** A menu's true expected revenue against `someRivals`. */
export function revenueOf(world, menu, catalog) {
  const [ours] = ratesOf(world, [menu, ...someRivals(catalog).map((rival) => rival.menu)], catalog);
  return sum(ours.map((orders, i) => orders * menu[i].price));
}
