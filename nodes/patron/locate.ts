import { once } from "es-toolkit";
import type { Phase } from "../../game/phases.ts";
import { STARTING_BALANCE } from "../../game/rules.ts";
import { totalUnits } from "../../game/stock.ts";
import type { ToolCall } from "../../game/tools.ts";
import { isWaiting, type Restaurant } from "../../game/wire.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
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
  const turn = once(async () =>
    board.doubt.turn
      ? findTurn(client, board.turn, () => board.doubt.turn && house.memory === memory)
      : board.turn,
  );

  try {
    if (!board.doubt.phase) return found(await turn(), null);
    const restaurants = await client.read.restaurants({ urgency: "customer" });
    // Nobody has had a grant, so the game has yet to start.
    if (restaurants.every(({ balance }) => balance === STARTING_BALANCE)) return found(null, "stopped");
    const us = restaurants.find(({ id }) => id === client.restaurantId);
    const phase = us ? await findPhase(house, us, turn) : null;
    // Between turns there is no call for a long search: the next one comes with its number.
    return found(phase === "stopped" && board.turn === null ? null : await turn(), phase);
  } catch (error) {
    log.warn({ err: error }, "cannot work out the phase yet");
    return [send("locate", {}, RETRY_MS)];
  }
}

/** `speaking` stands for the bidding too: only the real bid can tell the two apart. */
async function findPhase(
  house: House,
  us: Restaurant,
  findTurn: () => Promise<number | null>,
): Promise<Phase> {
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
    const isSettled = (await client.read.bidHistory(turn)).some(({ status }) => status === "COMPLETED");
    return isSettled ? "waiting" : hasBid ? "closed_bid" : "speaking";
  }

  // The stock is read again, since the phase may have moved on while we probed.
  if (totalUnits((await client.read.restaurant()).inventory) > 0) return "serving";
  if (isSameTurn && (await client.read.meals(board.turn ?? 0, us.id)).some(isWaiting)) return "serving";
  // With nothing to cook, closing is what we would do anyway.
  const close = { name: "update_restaurant_is_open", args: { is_open: false } } as const;
  return (await accepts(house, close)) ? "serving" : "stopped";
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
