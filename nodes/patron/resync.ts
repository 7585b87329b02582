import { once } from "es-toolkit";
import type { Phase } from "../../game/phases.ts";
import { STARTING_BALANCE } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import type { ToolCall } from "../../game/tools.ts";
import { isWaiting, type Restaurant } from "../../game/wire.ts";
import { isAnotherGame } from "../../memory/another-game.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { isOpen } from "../../memory/trades.ts";
import { isPermanent, RequestError } from "../../tools/game/request-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import { byMessage } from "../step.ts";
import { findCurrentTurn } from "./current-turn.ts";

const RETRY_MS = 500;

/** Works out what a gap in the events left unknown, by reads where it can and by harmless calls where not. */
export const resync = byMessage<"resync">({ resync: (_, deps) => findTurnAndPhase(deps) });

async function findTurnAndPhase(deps: Dependencies): Promise<Outgoing[]> {
  const { client, memory, log } = deps;
  const { liveState } = memory;
  const { gap } = liveState.needsResync;
  if (!liveState.needsResync.turn && !liveState.needsResync.phase) return [];
  const found = (turn: number | null, phase: Phase | null): Outgoing[] => [
    outgoing("resynced", { gap, turn, phase, mayBeBidding: phase === "speaking" }),
  ];
  const search = once(async () => {
    if (!liveState.needsResync.turn) return liveState.turn;
    const turnFound = await findCurrentTurn(deps);
    if (turnFound !== null) liveState.set({ turnFound });
    return turnFound;
  });

  // An event may overtake any read. A new gap has sent for a new look, which should not wait for this one.
  const isOvertaken = (): boolean => !liveState.needsResync.phase || liveState.needsResync.gap !== gap;
  const turnAlone = async (): Promise<Outgoing[]> =>
    liveState.needsResync.gap === gap ? found(await search(), null) : [];

  try {
    if (!isOvertaken() && (await isServing(deps))) return found(liveState.turn, "serving");
    if (isOvertaken()) return await turnAlone();
    const restaurants = await client.read.restaurants({ urgency: "customer" });
    if (isOvertaken()) return await turnAlone();
    const us = restaurants.find(({ id }) => id === client.restaurantId);
    // Nobody has had a grant, so the game has yet to start. A newcomer's own balance says as much.
    const witnesses = us && liveState.turn === null ? [us] : restaurants;
    if (witnesses.every(isUntouched)) return found(null, "stopped");
    const turn = us && isStillOurTurn(memory, us) ? async () => liveState.turn : search;
    if (liveState.turn !== null && isAnotherGame(memory, (await turn()) ?? 0, restaurants))
      return [outgoing("another_game", { game: memory.gameId })];
    const phase = us ? await findPhase(deps, us, turn) : null;
    // Between turns there is no call for a long search: the next one comes with its number.
    return found(phase === "stopped" && liveState.turn === null ? null : await turn(), phase);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    log.warn({ err: error }, "cannot work out the phase yet");
    return [outgoing("resync", {}, RETRY_MS)];
  }
}

function isUntouched({ balance, inventory }: Restaurant): boolean {
  return balance === STARTING_BALANCE && totalUnits(inventory) === 0;
}

/** It spares the search: stock from our bids expires with their turn, and a new turn brings a grant. */
function isStillOurTurn(memory: GameMemory, us: Restaurant): boolean {
  const { ledger } = memory;
  return ledger?.bids ? hasWonStock(memory, us) : us.balance === ledger?.openingBalance;
}

/** A customer who still waits settles both the turn and the phase in one read, when time matters most. */
async function isServing({ client, memory: { liveState, ledger } }: Dependencies): Promise<boolean> {
  // While the menu is still to be saved, no read can be spared.
  const isLikely = liveState.phase === "serving" || (liveState.phase === "waiting" && ledger?.finalPlan);
  if (liveState.turn === null || !isLikely) return false;
  const meals = client.read.meals(liveState.turn, client.restaurantId, { urgency: "customer" });
  return (await meals.catch(noneIfRefused)).some(isWaiting);
}

function noneIfRefused(error: unknown): never[] {
  if (isPermanent(error)) return [];
  throw error;
}

/** `speaking` stands for the bidding too: only the real bid can tell the two apart. */
async function findPhase(
  deps: Dependencies,
  us: Restaurant,
  findTurn: () => Promise<number | null>,
): Promise<Phase | null> {
  const { client, memory } = deps;
  const { liveState } = memory;
  const isSameTurn = liveState.turn !== null && (await findTurn()) === liveState.turn;
  const last = isSameTurn ? liveState.phase : null;
  // Stock expires with the turn.
  const hasStock = totalUnits(us.inventory) > 0;
  if (last === "stopped") return last;
  if (last === "serving" && hasStock) return last;

  if (last !== "serving" && (await isBeforeService(deps, us))) {
    const turn = await findTurn();
    const hasBid = isSameTurn && Boolean(memory.ledger?.bids);
    if (turn === null || !(hasStock || hasBid)) return last === "waiting" ? last : "speaking";
    if (!liveState.needsResync.phase) return null;
    if (hasBid && hasWonStock(memory, us)) return "waiting";
    const bids = await client.read.bidHistory(turn).catch(noneIfRefused);
    const isSettled = bids.some(({ status }) => status === "COMPLETED");
    return isSettled ? "waiting" : hasBid ? "closed_bid" : "speaking";
  }

  if (!liveState.needsResync.phase) return null;
  // The stock is read again, since the phase may have moved on while we probed.
  if (totalUnits((await client.read.restaurant()).inventory) > 0) return "serving";
  // A new phase that allows no call is a pause in the turn, unless it follows service.
  if (liveState.isInUnknownPhase && last !== null && last !== "serving") return last;
  if (isSameTurn && (await client.read.meals(liveState.turn ?? 0, us.id)).some(isWaiting)) return "serving";
  // With nothing to cook, closing is what we would do anyway.
  const close = { name: "update_restaurant_is_open", args: { is_open: false } } as const;
  return (await accepts(deps, close)) ? "serving" : "stopped";
}

/** Stock that no trade explains came from the auction, whatever `/bid_history` shows of it. */
function hasWonStock({ ledger, marketCalls }: GameMemory, us: Restaurant): boolean {
  if (marketCalls.rows.some(isOpen)) return false;
  return totalUnits(us.inventory) > totalUnits(ledger?.marketUnits ?? {});
}

/** Saving the same menu changes nothing, but a new rule may refuse it in any phase. So the door has the last word. */
async function isBeforeService(deps: Dependencies, { menu, isOpen }: Restaurant): Promise<boolean> {
  if (menu.length > 0 && (await accepts(deps, { name: "save_menu", args: { items: menu } }))) return true;
  const door = (is_open: boolean): ToolCall => ({ name: "update_restaurant_is_open", args: { is_open } });
  const opens = await accepts(deps, door(true));
  if (opens && !isOpen)
    await deps.client.callWithRetry(door(false), deps.memory.phaseSignal, { probe: true });
  return opens;
}

/** No probe is sent once an event has named the phase; our answer is then ignored. */
async function accepts({ client, memory }: Dependencies, call: ToolCall): Promise<boolean> {
  if (!memory.liveState.needsResync.phase) return false;
  return (await client.callWithRetry(call, memory.phaseSignal, { probe: true })).status === "done";
}
