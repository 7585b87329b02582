import { STARTING_BALANCE, TURN_GRANT } from "../../game/rules.ts";
import { basketCost } from "../../game/tools.ts";
import { bookedBalance } from "../../memory/payments.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import { absenceSince, causeOfMiss, checkHistory, idsBetween, missedTurns } from "./missed.ts";
import { closeTickets, type Readers } from "./records.ts";
import { restateAuction, settleMoney } from "./restate.ts";
import type { Closing } from "./state.ts";

// A stretch runs from one balance that we read to the next. It is one turn, unless we were away.

/** Our balance as a turn opened, after its grant, or as it closed. */
export interface Reading {
  readonly turn: number;
  readonly isClosing: boolean;
  readonly balance: number;
  /** Null if it was not read before the next service. */
  readonly reputation: number | null;
}

type Closed = Pick<Closing, "turn" | "balance">;
/** A turn of the stretch, with what the books say that it earned. */
type Entry = Pick<Closing, "turn" | "missed" | "hasAllOrders"> & { readonly earned: number };

/** A turn that has a ledger, and those that we missed between it and `end`. `before` is the turn before it. */
export async function closePlayed(
  found: Ledger,
  before: Closed | undefined,
  end: Reading,
  readers: Readers,
): Promise<Closing[]> {
  const { memory } = readers;
  const { turnId: turn } = found;
  const service = memory.serviceOf(turn);
  const hasAllOrders = await closeTickets(turn, service, readers);
  const ledger = await restateAuction(found, service, end.balance, readers);
  // An auction of which nothing is known most likely filled every bid.
  const likely = bookedBalance(service, ledger) - (ledger.won ? 0 : basketCost(ledger.bids ?? []));
  const later = await missedAfter({ turn, balance: likely }, end, readers);

  const balance = end.balance - grantsIn(later, end);
  const left = settleMoney(memory, service, ledger, { balance, reputation: end.reputation ?? Infinity });
  const earned = balance - left - ledger.openingBalance;
  // A changed grant, or a fee between two turns, counts in the turn that follows.
  const carried =
    typeof before?.balance === "number" ? ledger.openingBalance - TURN_GRANT - before.balance : 0;
  const entry = { turn, earned, hasAllOrders, missed: causeOfMiss(memory, ledger) };
  return toClosings([entry, ...later], end, left, carried);
}

/** The turns that we missed between one that is closed and `end`. */
export async function closeMissed(before: Closed, end: Reading, readers: Readers): Promise<Closing[]> {
  if (before.balance === null) return [];
  const entries = await missedAfter({ turn: before.turn, balance: before.balance }, end, readers);
  return toClosings(entries, end, end.balance - grantsIn(entries, end) - before.balance);
}

/** The turns before our first. Their money is known only if the balance holds just one grant for each id. */
export async function closeUnjoined(end: Reading, readers: Readers): Promise<Closing[]> {
  const last = end.isClosing ? end.turn : end.turn - 1;
  const gained = end.balance - grantsIn([], end) - STARTING_BALANCE;
  if (gained === 0) return [];
  const isCounted = gained === TURN_GRANT * last;
  const ids = idsBetween(1, last);
  const turns = isCounted ? ids : (await checkHistory(ids, readers)).played;
  const entries = turns.map((turn): Entry => ({ turn, earned: 0, hasAllOrders: true, missed: "late_start" }));
  const unknown = isCounted ? {} : { balance: null, margin: null, unexplained: null };
  return toClosings(entries, end, 0).map((closing) => ({ ...closing, ...unknown }));
}

async function missedAfter(
  start: { turn: number; balance: number },
  end: Reading,
  readers: Readers,
): Promise<Entry[]> {
  const { memory } = readers;
  const { skipped } = memory.liveState;
  const last = end.isClosing ? end.turn : skipped?.to === end.turn ? skipped.from : end.turn - 1;
  const gained = end.balance - grantsIn([], end) - start.balance;
  const turns = await missedTurns(
    { first: start.turn + 1, last, gained, isLastSeen: end.isClosing },
    readers,
  );
  const entries: Entry[] = [];
  for (const turn of turns) {
    // A door that was left open lets customers in.
    const hasAllOrders = await closeTickets(turn, memory.serviceOf(turn), readers);
    entries.push({ turn, earned: 0, hasAllOrders, missed: absenceSince(memory, start.turn) });
  }
  return entries;
}

function grantsIn(missed: readonly Entry[], end: Reading): number {
  return TURN_GRANT * (missed.length + (end.isClosing ? 0 : 1));
}

/**
 * `left` is what the books do not explain. Unless the stretch is one whole turn, nothing tells when it came or went.
 * It then stands on the last turn, and the profits and balances on the way are unknown.
 */
function toClosings(entries: readonly Entry[], end: Reading, left: number, carried = 0): Closing[] {
  const isExact = left === 0 || (entries.length === 1 && end.isClosing);
  return entries.map(({ earned, ...entry }, index) => {
    const later = entries.slice(index + 1);
    const isLast = later.length === 0;
    const reputation = isLast ? end.reputation : null;
    if (!isExact) {
      const balance = isLast && end.isClosing ? end.balance : null;
      return { ...entry, reputation, balance, margin: null, unexplained: isLast ? left + carried : null };
    }
    const unexplained = index === 0 ? left + carried : 0;
    return {
      ...entry,
      reputation,
      balance: end.balance - grantsIn(later, end),
      margin: earned + unexplained,
      unexplained,
    };
  });
}
