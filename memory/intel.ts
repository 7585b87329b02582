import { groupBy, mean } from "es-toolkit";
import type { Meal, PastBid, Restaurant } from "../game/wire.ts";
import type { GameMemory } from "./memory.ts";
import type { SnapshotStage } from "./tables/intel.ts";
import type { RowOf } from "./tables/tables.ts";

/** Puts what `/restaurants` says in the live state, and returns our own row. */
export function noteRestaurants(
  { liveState, holdings, ourId }: GameMemory,
  restaurants: readonly Restaurant[],
): Restaurant {
  const us = restaurants.find(({ id }) => id === ourId);
  if (!us) throw new Error(`the server does not list restaurant ${ourId}`);
  const rivals = restaurants
    .filter((restaurant) => restaurant !== us)
    .map(({ id, balance, reputation, isOpen, menu }) => ({ id, balance, reputation, isOpen, menu }));
  liveState.set({ rivals, reputation: us.reputation, menu: us.menu });
  holdings.noteBalance(us.balance);
  return us;
}

export function storeSnapshot(
  { tables }: GameMemory,
  turnId: number,
  stage: SnapshotStage,
  restaurants: readonly Restaurant[],
): void {
  const standings = restaurants.map(({ id, name, balance, reputation, isOpen, menu }) => {
    return { turnId, restaurantId: id, name, balance, reputation, isOpen, menuSize: menu.length };
  });
  tables.atomically(() => {
    tables.intel_restaurant_snapshots.putAll(standings.map((row) => ({ ...row, stage, mealsRead: false })));
    if (stage === "closing") {
      const ranked = standings.toSorted((a, b) => b.balance - a.balance);
      tables.intel_rankings.putAll(ranked.map((row, index) => ({ ...row, rank: index + 1 })));
    }
    if (stage === "service") {
      const listings = restaurants.flatMap(({ id, menu }) =>
        menu.map(({ name, price }) => ({ turnId, restaurantId: id, dish: name, name, price })),
      );
      tables.intel_competitor_menus.putAll(listings);
      tables.intel_price_benchmarks.putAll(benchmarks(turnId, "dish", listings));
    }
  });
}

export function storeBids({ tables }: GameMemory, turnId: number, bids: readonly PastBid[]): void {
  const filled = bids
    .filter(({ status }) => status === "COMPLETED")
    .map(({ ingredient, priceForEach }) => ({ name: ingredient, price: priceForEach }));
  tables.atomically(() => {
    tables.intel_all_bids.putAll(bids.map((bid, position) => ({ turnId, position, ...bid })));
    tables.intel_price_benchmarks.putAll(benchmarks(turnId, "ingredient", filled));
  });
}

export function storeMeals(
  memory: GameMemory,
  turnId: number,
  restaurantId: number,
  meals: readonly Meal[],
): void {
  const { tables, reader } = memory;
  const seat = { turnId, restaurantId };
  const menu = new Set(tables.intel_competitor_menus.find(seat).map(({ dish }) => dish));
  const [snapshot] = tables.intel_restaurant_snapshots.find({ ...seat, stage: "service" });
  tables.atomically(() => {
    tables.intel_competitor_meals.putAll(
      meals
        .filter((meal) => (meal.restaurantId ?? restaurantId) === restaurantId)
        .map(({ id, customerId, request, status }) => {
          const { dish } = reader.read(request, menu);
          return { ...seat, mealId: id, clientId: customerId, orderText: request, dish, status };
        }),
    );
    if (snapshot) tables.intel_restaurant_snapshots.put({ ...snapshot, mealsRead: true });
  });
}

type Benchmark = RowOf<"intel_price_benchmarks">;

function benchmarks(
  turnId: number,
  kind: Benchmark["kind"],
  offers: readonly { name: string; price: number }[],
): Benchmark[] {
  return Object.entries(groupBy(offers, ({ name }) => name)).map(([name, group]) => {
    const prices = group.map(({ price }) => price);
    const [low, high] = [Math.min(...prices), Math.max(...prices)];
    return { turnId, kind, name, low, mean: mean(prices), high, restaurants: prices.length };
  });
}
