import type { Catalog } from "../../game/catalog.ts";
import type { Situation, TurnRecord } from "../strategy.ts";
import { exposureOf } from "./evidence.ts";
import { type Shelf, shelve } from "./shelves.ts";

/** A rival as the next service is likely to find it. */
export interface Competitor {
  /** The chance that it opens. */
  readonly presence: number;
  readonly shelves: readonly Shelf[];
  readonly reputation: number;
}

/** By restaurant: how often it has lately been open, and its last menu in service. */
export type Habits = ReadonlyMap<number, Omit<Competitor, "reputation">>;

const MEMORY = 0.6;
/** A rival that has yet to show a menu, like the mean of those in the real game. */
const STRANGER = {
  presence: 0.65,
  shelves: [
    { count: 22, price: 130, grade: 0 },
    { count: 24, price: 290, grade: 0.2 },
    { count: 6, price: 650, grade: 0.4 },
  ],
};

export function learnHabits(habits: Habits, record: TurnRecord, catalog: Catalog): Habits {
  const seen = record.restaurants.map((restaurant) => {
    const exposure = exposureOf(restaurant);
    const before = habits.get(restaurant.id);
    const presence = MEMORY * (before?.presence ?? 0.2 + 0.7 * exposure) + (1 - MEMORY) * exposure;
    const shelves = exposure > 0 ? shelve(restaurant.menu, catalog) : (before?.shelves ?? []);
    return [restaurant.id, { presence, shelves }] as const;
  });
  return new Map([...habits, ...seen]);
}

export function fieldOf(habits: Habits, { rivals, catalog }: Situation): Competitor[] {
  return rivals
    .map(({ id, menu, isOpen, reputation }) => {
      const habit = habits.get(id) ?? STRANGER;
      const isReady = isOpen && menu.length > 0;
      return {
        presence: isReady ? Math.max(0.9, habit.presence) : habit.presence,
        shelves: menu.length > 0 ? shelve(menu, catalog) : habit.shelves,
        reputation,
      };
    })
    .filter(({ shelves }) => shelves.length > 0);
}
