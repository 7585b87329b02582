import { STARTING_BALANCE, TURN_GRANT } from "../../game/rules.ts";
import { hasNeverPlayed } from "../../memory/another-game.ts";
import type { LiveState } from "../../memory/live-state.ts";
import type { Dependencies } from "../dependencies.ts";
import { noneIfUnread } from "../limits/recipes.ts";
import { findTurn } from "./find-turn.ts";

/** Each covers three ids. Together they take a third of the speaking phase. */
const LOOKS_FOR_A_FIRST_TURN = 100;

/** The turn under way. `/meals` may go on refusing one that has just begun, and so point to the one before, or to none. */
export async function findCurrentTurn(deps: Dependencies): Promise<number | null> {
  const { client, memory } = deps;
  const { liveState } = memory;
  const isStillWanted = (): boolean => liveState.needsResync.turn && deps.memory === memory;
  const lastKnown = Math.max(liveState.turn ?? 0, liveState.turnFound ?? 0) || null;

  let found: number | null = null;
  if (lastKnown === null) {
    let looks = 0;
    found = await findTurn(client, null, () => isStillWanted() && looks++ < LOOKS_FOR_A_FIRST_TURN);
    if (found === null && isStillWanted()) {
      const { balance } = await client.read.restaurant();
      if (balance === STARTING_BALANCE + TURN_GRANT) return 1;
    }
  }
  found ??= await findTurn(client, lastKnown, isStillWanted);
  return found !== null && isStillWanted() && (await isOneBehind(found, deps)) ? found + 1 : found;
}

/** An event has said that a turn has yet to hold its auction. */
function hasJustBegun({ needsResync, phase }: LiveState): boolean {
  return !needsResync.phase && (phase === "speaking" || phase === "closed_bid");
}

async function isOneBehind(found: number, { client, memory }: Dependencies): Promise<boolean> {
  const { liveState, ledger, tables } = memory;
  const { turn: known, phase } = liveState;
  if (found - 1 === known) return false;
  if (found !== known && found + 1 !== known) {
    if (!hasJustBegun(liveState)) return false;
    const bids = await client.read.bidHistory(found, { retries: 1 }).catch(noneIfUnread);
    return hasJustBegun(liveState) && bids.some(({ status }) => status === "COMPLETED");
  }

  // A turn that comes again, or goes back by one, may also be a new game's. The balance tells which.
  const isOver = tables.turn_summary.count({ turnId: found }) > 0 || (phase === "speaking" && ledger?.won);
  const isSuspect =
    found === known ? hasJustBegun(liveState) && isOver : phase !== "serving" && phase !== "stopped";
  if (!isSuspect || tables.turn_books.count() === 0) return false;
  const us = await client.read.restaurant();
  // With no new grant, a turn that stopped before its auction was only paused.
  if (found === known && !ledger?.bids && us.balance === ledger?.openingBalance) return false;
  return !hasNeverPlayed(memory, found, us);
}
