import { once } from "es-toolkit";
import type { Phase } from "../../game/phases.ts";
import { STARTING_BALANCE } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import type { ToolCall } from "../../game/tools.ts";
import { isWaiting, type Restaurant } from "../../game/wire.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { isOpen } from "../../memory/trades.ts";
import { isPermanent } from "../../tools/game/http.ts";
import type { House } from "../house.ts";
import { findTurn } from "./find-turn.ts";

const RETRY_MS = 500;

/** Works out what a gap in the events left in doubt, by reads where it can and by harmless calls where not. */
export async function locate(house: House): Promise<Outgoing[]> {
  const { client, memory, log } = house;
  const { board } = memory;
  const { gap } = board.doubt;
  if (!board.doubt.turn && !board.doubt.phase) return [];
  const found = (turn: number | null, phase: Phase | null): Outgoing[] => [
    send("located", { gap, turn, phase, mayBeBidding: phase === "speaking" }),
  ];
  const search = once(async () => {
    if (!board.doubt.turn) return board.turn;
    const isStillWanted = (): boolean => board.doubt.turn && house.memory === memory;
    const turnFound = await findTurn(
      client,
      Math.max(board.turn ?? 0, board.turnFound ?? 0) || null,
      isStillWanted,
    );
    if (turnFound !== null) board.set({ turnFound });
    return turnFound;
  });

  // An event may overtake any read. A new gap has sent for a new look, which should not wait for this one.
  const isOvertaken = (): boolean => !board.doubt.phase || board.doubt.gap !== gap;
  const turnAlone = async (): Promise<Outgoing[]> =>
    board.doubt.gap === gap ? found(await search(), null) : [];

  try {
    if (!isOvertaken() && (await isServing(house))) return found(board.turn, "serving");
    if (isOvertaken()) return await turnAlone();
    const restaurants = await client.read.restaurants({ urgency: "customer" });
    if (isOvertaken()) return await turnAlone();
    const us = restaurants.find(({ id }) => id === client.restaurantId);
    // Nobody has had a grant, so the game has yet to start. A newcomer's own balance says as much.
    const witnesses = us && board.turn === null ? [us] : restaurants;
    if (witnesses.every(isUntouched)) return found(null, "stopped");
    const turn = us && isStillOurTurn(memory, us) ? async () => board.turn : search;
    const phase = us ? await findPhase(house, us, turn) : null;
    // Between turns there is no call for a long search: the next one comes with its number.
    return found(phase === "stopped" && board.turn === null ? null : await turn(), phase);
  } catch (error) {
    log.warn({ err: error }, "cannot work out the phase yet");
    return [send("locate", {}, RETRY_MS)];
  }
}

function isUntouched({ balance, inventory }: Restaurant): boolean {
  return balance === STARTING_BALANCE && totalUnits(inventory) === 0;
}

/** It spares the search: stock from our bids expires with their turn, and a new turn brings a grant. */
function isStillOurTurn(memory: GameMemory, us: Restaurant): boolean {
  const { books } = memory;
  return books?.bids ? hasWonStock(memory, us) : us.balance === books?.openingBalance;
}

/** A customer who still waits settles both the turn and the phase in one read, when time matters most. */
async function isServing({ client, memory: { board, books } }: House): Promise<boolean> {
  // While the menu is still to be saved, no read can be spared.
  const isLikely = board.phase === "serving" || (board.phase === "waiting" && books?.finalPlan);
  if (board.turn === null || !isLikely) return false;
  const meals = client.read.meals(board.turn, client.restaurantId, { urgency: "customer" });
  return (await meals.catch(noneIfRefused)).some(isWaiting);
}

function noneIfRefused(error: unknown): never[] {
  if (isPermanent(error)) return [];
  throw error;
}

/** `speaking` stands for the bidding too: only the real bid can tell the two apart. */
async function findPhase(
  house: House,
  us: Restaurant,
  findTurn: () => Promise<number | null>,
): Promise<Phase | null> {
  const { client, memory } = house;
  const { board } = memory;
  const isSameTurn = board.turn !== null && (await findTurn()) === board.turn;
  const last = isSameTurn ? board.phase : null;
  // Stock expires with the turn.
  const hasStock = totalUnits(us.inventory) > 0;
  if (last === "stopped") return last;
  if (last === "serving" && hasStock) return last;

  if (last !== "serving" && (await accepts(house, harmlessBeforeService(us)))) {
    const turn = await findTurn();
    const hasBid = isSameTurn && Boolean(memory.books?.bids);
    if (turn === null || !(hasStock || hasBid)) return last === "waiting" ? last : "speaking";
    if (!board.doubt.phase) return null;
    if (hasBid && hasWonStock(memory, us)) return "waiting";
    const bids = await client.read.bidHistory(turn).catch(noneIfRefused);
    const isSettled = bids.some(({ status }) => status === "COMPLETED");
    return isSettled ? "waiting" : hasBid ? "closed_bid" : "speaking";
  }

  if (!board.doubt.phase) return null;
  // The stock is read again, since the phase may have moved on while we probed.
  if (totalUnits((await client.read.restaurant()).inventory) > 0) return "serving";
  if (isSameTurn && (await client.read.meals(board.turn ?? 0, us.id)).some(isWaiting)) return "serving";
  // With nothing to cook, closing is what we would do anyway.
  const close = { name: "update_restaurant_is_open", args: { is_open: false } } as const;
  return (await accepts(house, close)) ? "serving" : "stopped";
}

/** Stock that no trade explains came from the auction, whatever `/bid_history` shows of it. */
function hasWonStock({ books, marketCalls }: GameMemory, us: Restaurant): boolean {
  if (marketCalls.rows.some(isOpen)) return false;
  return totalUnits(us.inventory) > totalUnits(books?.marketUnits ?? {});
}

/** Saving the same menu changes nothing, and with no menu an open door brings no customers. */
function harmlessBeforeService({ menu }: Restaurant): ToolCall {
  return menu.length > 0
    ? { name: "save_menu", args: { items: menu } }
    : { name: "update_restaurant_is_open", args: { is_open: true } };
}

/** No probe is sent once an event has named the phase; our answer is then ignored. */
async function accepts({ client, memory }: House, call: ToolCall): Promise<boolean> {
  if (!memory.board.doubt.phase) return false;
  return (await client.insist(call, memory.phaseSignal, { probe: true })).status === "done";
}
