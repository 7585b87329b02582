import { STARTING_BALANCE, STARTING_REPUTATION, TURN_GRANT } from "../../../game/rules.ts";
import type { Restaurant } from "../../../game/wire.ts";
import { storeBids, storeMeals, storeSnapshot } from "../../../memory/intel.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import type { SavedTurn } from "./read.ts";

/** Our restaurant and the others as a turn opens, going only by earlier turns. */
export interface Opening {
  readonly us: Restaurant;
  readonly rivals: readonly Restaurant[];
  /** The turn whose closing balance ours rests on; null if none shows our seat. */
  readonly balanceFromTurn: number | null;
}

export function newcomer(id: number): Restaurant {
  const [balance, reputation] = [STARTING_BALANCE, STARTING_REPUTATION];
  return { id, name: "Opuscoli", balance, reputation, isOpen: false, inventory: {}, kitchen: [], menu: [] };
}

function withGrant(restaurant: Restaurant): Restaurant {
  return { ...restaurant, balance: restaurant.balance + TURN_GRANT, inventory: {}, kitchen: [] };
}

export function openingOf(saved: SavedTurn, past: readonly SavedTurn[], seat: number): Opening {
  const earlier = [...past, { turn: saved.turn - 1, restaurants: saved.restaurantsBefore }];
  const isUs = ({ id }: Restaurant): boolean => id === seat;
  const last = earlier.findLast(({ restaurants }) => restaurants?.some(isUs));
  const field =
    earlier.findLast(({ restaurants }) => restaurants?.some((one) => !isUs(one)))?.restaurants ?? [];
  return {
    us: { ...withGrant(last?.restaurants?.find(isUs) ?? newcomer(seat)), isOpen: false },
    rivals: field.filter((one) => !isUs(one)).map(withGrant),
    balanceFromTurn: last?.turn ?? null,
  };
}

/** Stores earlier turns as if we had watched them from our seat, and returns those that had anything to store. */
export function rememberPast(memory: GameMemory, earlier: readonly SavedTurn[]): number[] {
  const { ourId } = memory;
  const telling = earlier.filter(({ restaurants, bids, meals }) => restaurants ?? bids ?? meals);
  for (const { turn, restaurantsBefore, restaurants = [], bids = [], meals = [] } of telling) {
    const before = restaurantsBefore ?? earlier.find((other) => other.turn === turn - 1)?.restaurants;
    if (before) storeSnapshot(memory, turn, "opening", before.map(withGrant));
    // One that bought stock for a menu and is closed at the end most likely closed during service.
    const buyers = new Set(
      bids.filter(({ status }) => status === "COMPLETED").map((bid) => bid.restaurantId),
    );
    const inService = restaurants.map((one) => ({
      ...one,
      isOpen: one.isOpen || (buyers.has(one.id) && one.menu.length > 0),
    }));
    const isListed = restaurants.some(({ id }) => id === ourId);
    storeSnapshot(memory, turn, "service", isListed ? inService : [...inService, newcomer(ourId)]);
    storeSnapshot(memory, turn, "closing", restaurants);
    storeBids(memory, turn, bids);
    for (const id of new Set(meals.map(({ restaurantId }) => restaurantId ?? ourId)))
      storeMeals(memory, turn, id, meals);
  }
  return telling.map(({ turn }) => turn);
}
