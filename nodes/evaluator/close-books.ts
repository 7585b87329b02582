import { TURN_GRANT } from "../../game/rules.ts";
import { isAnotherGame } from "../../memory/another-game.ts";
import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { reopenBooks, unclosedTurns } from "../../memory/ledger.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { bookedBalance } from "../../memory/payments.ts";
import { callsOf, isOpen } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import type { Closing, EvaluatorState, EvaluatorUpdate } from "./state.ts";
import { closeMissed, closePlayed, closeUnjoined, type Reading } from "./stretch.ts";

/** Works out how each turn since the last summary ended, oldest first, whether we played it or not. */
export async function closeBooks(
  _: EvaluatorState,
  { client, memory }: Dependencies,
): Promise<EvaluatorUpdate> {
  const { tables, liveState, phaseSignal: signal } = memory;
  const { turn: current, phase } = liveState;
  if (current === null || liveState.needsResync.turn) return {};
  reopenIfMisread(memory);
  const unclosed = unclosedTurns(tables, phase === "stopped" ? current : current - 1);
  // The market's last look at those turns sends for us again.
  if (unclosed.some((turn) => callsOf(memory, turn).rows.some(isOpen))) return {};

  let closing: Reading | undefined;
  if (phase === "stopped" && tables.turn_summary.count({ turnId: current }) === 0) {
    const restaurants = await client.read.restaurants({ signal, retries: Infinity });
    if (isAnotherGame(memory, current, restaurants))
      return { sent: [outgoing("another_game", { game: memory.gameId })] };
    storeSnapshot(memory, current, "closing", restaurants);
    const { balance, reputation } = noteRestaurants(memory, restaurants);
    closing = { turn: current, isClosing: true, balance, reputation };
  }
  const readingAfter = (turn: number): Reading | undefined => openingAfter(memory, turn) ?? closing;

  const readers = { client, memory };
  const closings: Closing[] = [];
  const [summary] = tables.turn_summary.find({}, { orderBy: "turnId", descending: true, limit: 1 });
  const stored = summary && { turn: summary.turnId, balance: summary.balance };
  const first = readingAfter(stored?.turn ?? -Infinity);
  if (first)
    closings.push(...(await (stored ? closeMissed(stored, first, readers) : closeUnjoined(first, readers))));
  for (const turn of unclosed) {
    const [ledger] = tables.turn_books.find({ turnId: turn });
    const end = readingAfter(turn);
    if (ledger && end) closings.push(...(await closePlayed(ledger, closings.at(-1) ?? stored, end, readers)));
  }
  return { closings };
}

/** A closing balance that the books did not explain was stale, if the next turn opened just as they said it would. */
function reopenIfMisread(memory: GameMemory): void {
  const { tables } = memory;
  const [summary] = tables.turn_summary.find({}, { orderBy: "turnId", descending: true, limit: 1 });
  if (!summary?.unexplained || summary.balance === null) return;
  const { turnId } = summary;
  const [ledger] = tables.turn_books.find({ turnId });
  const booked = ledger && bookedBalance(memory.serviceOf(turnId), ledger);
  const next = openingAfter(memory, turnId);
  if (booked !== summary.balance && next?.turn === turnId + 1 && next.balance - TURN_GRANT === booked)
    reopenBooks(tables, turnId);
}

/** The opening balance of the next turn that has a ledger. */
function openingAfter({ tables, ourId }: GameMemory, after: number): Reading | undefined {
  const turnId = tables.turn_books.distinct("turnId").find((id) => id > after);
  const [ledger] = turnId === undefined ? [] : tables.turn_books.find({ turnId });
  if (!ledger) return undefined;
  const [us] = tables.intel_restaurant_snapshots.find({ turnId, stage: "opening", restaurantId: ourId });
  return {
    turn: ledger.turnId,
    isClosing: false,
    balance: ledger.openingBalance,
    reputation: us?.reputation ?? null,
  };
}
