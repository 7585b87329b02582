import type { Catalog } from "../../../game/catalog.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Situation, TurnRecord } from "../../strategy.ts";
import { exposureOf } from "../demand/evidence.ts";
import { type PriceBand, priceBandsOf } from "../demand/price-bands.ts";
import { followingOf } from "./followers.ts";

/** What a restaurant has lately done. */
export interface Habit {
  /** The share of a service that it is open for. */
  readonly presence: number;
  /** Its last menu in service. */
  readonly bands: readonly PriceBand[];
  /** If it copies our menu, its prices as a factor on ours. */
  readonly follows: number | null;
  /** Its revenue and ours, over the turns in which both were known. Older turns count for less. */
  readonly race: { readonly theirs: number; readonly ours: number; readonly turns: number };
}

export interface Habits {
  readonly byRestaurant: ReadonlyMap<number, Habit>;
  /** In the last service. */
  readonly ourMenu: readonly MenuItem[];
}

export const NO_HABITS: Habits = { byRestaurant: new Map(), ourMenu: [] };

const MEMORY = 0.7;
/** A rival that has yet to show a menu, like the mean of those in the real game. */
const STRANGER: Habit = {
  presence: 0.65,
  bands: [
    { count: 22, price: 130, grade: 0 },
    { count: 24, price: 290, grade: 0.2 },
    { count: 6, price: 650, grade: 0.4 },
  ],
  follows: null,
  race: { theirs: 0, ours: 0, turns: 0 },
};

export function learnHabits(habits: Habits, { restaurants, ourId }: TurnRecord, catalog: Catalog): Habits {
  const us = restaurants.find(({ id }) => id === ourId);
  const ourMenu = us && us.menu.length > 0 ? us.menu : habits.ourMenu;
  const ourRevenue = us?.revenue ?? null;
  const seen = restaurants.map((restaurant): [number, Habit] => {
    const { id, menu, revenue } = restaurant;
    const exposure = exposureOf(restaurant);
    const before = habits.byRestaurant.get(id) ?? { ...STRANGER, presence: 0.2 + 0.7 * exposure, bands: [] };
    const { theirs, ours, turns } = before.race;
    const habit = {
      presence: MEMORY * before.presence + (1 - MEMORY) * exposure,
      bands: exposure > 0 ? priceBandsOf(menu, catalog) : before.bands,
      follows:
        exposure > 0 && id !== ourId
          ? followingOf(menu, [ourMenu, habits.ourMenu], before.follows)
          : before.follows,
      race:
        revenue === null || ourRevenue === null
          ? before.race
          : {
              theirs: MEMORY * theirs + revenue,
              ours: MEMORY * ours + ourRevenue,
              turns: MEMORY * turns + 1,
            },
    };
    return [id, habit];
  });
  return { byRestaurant: new Map([...habits.byRestaurant, ...seen]), ourMenu };
}

/** A rival as the next service is likely to find it. */
export interface Competitor extends Habit {
  readonly id: number;
  readonly balance: number;
  readonly reputation: number;
}

export function fieldOf({ byRestaurant }: Habits, { rivals, catalog }: Situation): Competitor[] {
  return rivals
    .map(({ id, menu, isOpen, reputation, balance }) => {
      const habit = byRestaurant.get(id) ?? STRANGER;
      const isReady = isOpen && menu.length > 0;
      const presence = habit.follows !== null ? 1 : Math.max(isReady ? 0.9 : 0, habit.presence);
      const bands = menu.length > 0 ? priceBandsOf(menu, catalog) : habit.bands;
      return { ...habit, id, balance, reputation, presence, bands };
    })
    .filter(({ bands }) => bands.length > 0);
}
