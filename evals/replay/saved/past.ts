import { countBy, maxBy, uniq } from "es-toolkit";
import { STARTING_BALANCE, STARTING_REPUTATION, TURN_GRANT } from "../../../game/rules.ts";
import type { Restaurant } from "../../../game/wire.ts";
import { storeBids, storeMeals, storeSnapshot } from "../../../memory/intel.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import type { SavedGame, SavedTurn } from "./read.ts";

/** No real restaurant has this number. */
const NEW_SEAT = 0;

export interface Assumptions {
  /** By default the restaurant whose meals were saved, or else a newcomer. */
  readonly seat?: number;
  /** As each turn opens. By default the seat's last earlier balance, and the turn's grant. */
  readonly balance?: number;
}

/** Our restaurant and the others as a turn opens, going only by earlier turns. */
export interface Opening {
  readonly us: Restaurant;
  readonly rivals: readonly Restaurant[];
  /** The turn whose closing balance ours rests on; null if none shows our seat. */
  readonly balanceFromTurn: number | null;
}

/** The restaurant whose customers are in the stream, or else the one with the most saved meals. */
export function seatOf({ turns }: SavedGame): number {
  const meals = turns.flatMap(({ meals = [] }) => meals);
  const heard = new Set(
    turns.flatMap(({ orders = [] }) => orders.map(({ clientName, orderText }) => clientName + orderText)),
  );
  const ours = meals.filter(({ customer, request }) => heard.has(customer.name + request));
  const counts = countBy(ours.length > 0 ? ours : meals, ({ restaurantId }) => restaurantId ?? NEW_SEAT);
  return maxBy(Object.keys(counts).map(Number), (id) => counts[id] ?? 0) ?? NEW_SEAT;
}

function newcomer(id: number): Restaurant {
  const [balance, reputation] = [STARTING_BALANCE, STARTING_REPUTATION];
  return { id, name: "Opuscoli", balance, reputation, isOpen: false, inventory: {}, kitchen: [], menu: [] };
}

function withGrant(restaurant: Restaurant): Restaurant {
  return { ...restaurant, balance: restaurant.balance + TURN_GRANT, inventory: {}, kitchen: [] };
}

export function openingOf(
  saved: SavedTurn,
  past: readonly SavedTurn[],
  seat: number,
  balance?: number,
): Opening {
  const earlier = [...past, { turn: saved.turn - 1, restaurants: saved.restaurantsBefore }];
  const isUs = ({ id }: Restaurant): boolean => id === seat;
  const last = earlier.findLast(({ restaurants }) => restaurants?.some(isUs));
  const field =
    earlier.findLast(({ restaurants }) => restaurants?.some((one) => !isUs(one)))?.restaurants ?? [];
  const us = withGrant(last?.restaurants?.find(isUs) ?? newcomer(seat));
  // A live player would know every restaurant, so a sender that no earlier file lists is still no stranger.
  const senders = uniq(saved.letters?.flatMap(({ message }) => message.data.senderId ?? []) ?? []);
  const unlisted = senders.filter((id) => !field.some((one) => one.id === id)).map(newcomer);
  return {
    us: { ...us, balance: balance ?? us.balance, isOpen: false },
    rivals: [...field, ...unlisted].filter((one) => !isUs(one)).map(withGrant),
    balanceFromTurn: balance === undefined ? (last?.turn ?? null) : null,
  };
}

/** Stores earlier turns as if we had watched them from our seat. */
export function rememberPast(memory: GameMemory, earlier: readonly SavedTurn[]): void {
  const { ourId } = memory;
  for (const { turn, restaurantsBefore, restaurants = [], bids = [], meals = [] } of earlier) {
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
}
