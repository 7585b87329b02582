import { meanBy, sum } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { RestaurantTurn, TurnRecord } from "../strategy.ts";
import type { Vector } from "./gaussian.ts";
import { createModel, SHARED_SIZE } from "./model.ts";
import { type NamedShelf, shelve } from "./shelves.ts";

/** A negative binomial count. */
export interface Count {
  readonly seen: number;
  /** The smaller, the further the count may stray beyond chance. */
  readonly firmness: number;
  /** The chance of a zero that says nothing about demand. */
  readonly dud: number;
  /** The coordinate, if any, that is added to the log of its mean. */
  readonly offset?: number;
}

/** What a turn showed, and the log of what a guess would have expected of each count. */
export interface Evidence {
  readonly counts: readonly Count[];
  predict(vector: Vector): number[];
}

const TRUST = {
  ours: { firmness: 150, dud: 0 },
  rival: { firmness: 40, dud: 0.02 },
  closedEarly: { firmness: 5, dud: 0.05 },
  // The real champion took 1,719, 503 and 18,590 in three turns with much the same menu.
  revenue: { firmness: 3, dud: 0.25 },
  shelf: { firmness: 60, dud: 0 },
};
/** The share of the crowd assumed to have come before a restaurant closed. */
const EARLY_SHARE = 0.65;

export function exposureOf({ wasOpen, stayedOpen, menu }: RestaurantTurn): number {
  if (!wasOpen || menu.length === 0) return 0;
  return stayedOpen ? 1 : EARLY_SHARE;
}

/** Whether its takings are all that we know of its customers. */
export function showsOnlyRevenue(restaurant: RestaurantTurn): boolean {
  return exposureOf(restaurant) > 0 && restaurant.orders === null && restaurant.revenue !== null;
}

function ordersByShelf(shelves: readonly NamedShelf[], { orders }: RestaurantTurn): number[] {
  if (!orders || shelves.length < 2) return [];
  const ordered = new Map<string | null, number>();
  for (const { dish } of orders) ordered.set(dish, (ordered.get(dish) ?? 0) + 1);
  const counts = shelves.map(({ names }) => sum(names.map((name) => ordered.get(name) ?? 0)));
  return sum(counts) > 0 ? counts : [];
}

function totalOf(restaurant: RestaurantTurn, isOurs: boolean, unit: number, slot: number): Count | undefined {
  const { orders, revenue, stayedOpen } = restaurant;
  if (orders) {
    return { seen: orders.length, ...(stayedOpen ? TRUST[isOurs ? "ours" : "rival"] : TRUST.closedEarly) };
  }
  if (revenue === null) return undefined;
  return { seen: Math.max(0, revenue) / unit, ...TRUST.revenue, offset: SHARED_SIZE + slot };
}

/** `earners` lists the restaurants that have a coordinate for the share of orders that they are paid for. */
export function evidenceOf(record: TurnRecord, catalog: Catalog, earners: readonly number[]): Evidence {
  const open = record.restaurants
    .filter((restaurant) => exposureOf(restaurant) > 0)
    .map((restaurant) => {
      const shelves = shelve(restaurant.menu, catalog);
      const isOurs = restaurant.id === record.ourId;
      // Revenue is counted in dishes of the menu's mean price.
      const unit = meanBy(restaurant.menu, ({ price }) => Math.max(1, price));
      const slot = earners.indexOf(restaurant.id);
      const total = restaurant.orders || slot >= 0 ? totalOf(restaurant, isOurs, unit, slot) : undefined;
      const byShelf = ordersByShelf(shelves, restaurant);
      return { restaurant, shelves, isOurs, unit, total, byShelf, placed: sum(byShelf) };
    });

  const counts = open.flatMap(({ total, byShelf }) => [
    ...(total ? [total] : []),
    ...byShelf.map((seen) => ({ seen, ...TRUST.shelf })),
  ]);

  function predict(vector: Vector): number[] {
    const model = createModel(vector);
    const draws = open.map((seat) => {
      const draw = model.draw(seat.shelves, seat.restaurant.reputation);
      const pull =
        draw.pull * exposureOf(seat.restaurant) * (seat.isOurs ? Math.exp(model.effect("ours")) : 1);
      return { seat, draw, pull };
    });
    const perPull = model.ordersPerPull(sum(draws.map(({ pull }) => pull)));
    const logMeans: number[] = [];
    for (const { seat, draw, pull } of draws) {
      if (seat.total?.offset !== undefined) {
        const paid = model.effect("paid") + (vector[seat.total.offset] as number);
        logMeans.push(Math.log((pull * perPull * draw.meanPrice) / seat.unit) + paid);
      } else if (seat.total) logMeans.push(Math.log(pull * perPull));
      if (seat.placed > 0) for (const share of draw.shares) logMeans.push(Math.log(share * seat.placed));
    }
    return logMeans;
  }
  return { counts, predict };
}
