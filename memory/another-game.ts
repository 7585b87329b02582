import { STARTING_BALANCE, STARTING_REPUTATION, TURN_GRANT } from "../game/rules.ts";
import { basketCost } from "../game/tools.ts";
import type { Restaurant } from "../game/wire.ts";
import type { GameMemory } from "./memory.ts";
import { bookedBalance, priceOf } from "./payments.ts";

/**
 * Whether the server has begun another game during a gap in the events, and reached a turn no earlier than ours.
 * It is settled by the first look at the restaurants after each gap, which must come before they are stored.
 */
export function isAnotherGame(memory: GameMemory, turn: number, restaurants: readonly Restaurant[]): boolean {
  const { liveState, ourId } = memory;
  const us = restaurants.find(({ id }) => id === ourId);
  if (!liveState.mayBeAnotherGame || !us) return false;
  const isAnother = hasNeverPlayed(memory, turn, us);
  if (!isAnother) liveState.set({ mayBeAnotherGame: false });
  return isAnother;
}

/** In a game that we have yet to play, we hold the starting balance and some grants, and have no menu. */
export function hasNeverPlayed(
  memory: GameMemory,
  turn: number,
  { balance, reputation, menu }: Restaurant,
): boolean {
  const [ledger] = memory.tables.turn_books.find({}, { orderBy: "turnId", descending: true, limit: 1 });
  if (!ledger) return false;
  const service = memory.serviceOf(ledger.turnId);
  const [summary] = memory.tables.turn_summary.find({ turnId: ledger.turnId });
  const booked = summary?.balance ?? bookedBalance(service, ledger);
  // The gap may also have hidden the auction's bill, or a plate's payment.
  const possible = [
    booked,
    booked - (ledger.won ? 0 : basketCost(ledger.bids ?? ledger.plan.bids)),
    booked + priceOf(service.tickets.filter(({ outcome }) => outcome === "serving")),
  ];
  const isGrantsFrom = (start: number): boolean => (balance - start) % TURN_GRANT === 0;
  const fitsBooks = possible.some(isGrantsFrom);
  const untouched = STARTING_BALANCE + TURN_GRANT * turn;
  const fitsNewGame = isGrantsFrom(STARTING_BALANCE) && balance > STARTING_BALANCE && balance <= untouched;
  if (fitsNewGame !== fitsBooks) return fitsNewGame;

  // The balance fits both, or neither, as when the grants have changed. A menu lasts as long as its game.
  const hasLostMenu =
    memory.liveState.menu.length > 0 && menu.length === 0 && reputation === STARTING_REPUTATION;
  const continued = booked + TURN_GRANT * (turn - ledger.turnId);
  return hasLostMenu && (fitsNewGame || Math.abs(balance - untouched) < Math.abs(balance - continued));
}
