import { union } from "es-toolkit";
import { addStock, type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits } from "../../game/tools.ts";
import { noteRestaurants } from "../../memory/intel.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { takings } from "../../memory/payments.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { fitBasket } from "../../strategy/basket.ts";
import { isEdited } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { ofType, outgoing } from "../messages.ts";
import type { BrigadeState, Update } from "../state.ts";
import type { MagazziniUpdate } from "./state.ts";

const RECOUNT_MS = 5000;

/** The Chef's request can come before the auction opens; `auction_open` then brings us back. */
export function basketDue(
  state: BrigadeState,
  memory: GameMemory,
): { bids: Bid[]; probe: boolean } | undefined {
  const { liveState, ledger } = memory;
  const { task, plan, request = {}, bids } = state;
  const probe = ofType(task, "auction_open").some(({ data }) => data.probe) && liveState.phase === "speaking";
  if (!plan || !ledger || (liveState.phase !== "closed_bid" && !probe)) return undefined;
  // A second basket replaces the first, so one that a person wrote is placed even now.
  if (isEdited(bids, ledger.bids)) return { bids: fitBasket(bids, liveState.balance), probe };
  if (ledger.bids) return undefined;
  return { bids: fitBasket(basketFor(request, plan.bids, ledger.plan.bids), liveState.balance), probe };
}

/** The planned lots, except where the request has been changed since the Chef made it from `original`. */
function basketFor(request: Stock, planned: readonly Bid[], original: readonly Bid[]): Bid[] {
  const asked = basketUnits(original);
  const changed = union(Object.keys(request), Object.keys(asked)).filter(
    (name) => request[name] !== asked[name],
  );
  // An ingredient that the plan has no price for is bid at the plan's highest.
  const priceOf = (name: string): number =>
    planned.find(({ ingredient }) => ingredient === name)?.bid ??
    Math.max(1, ...planned.map(({ bid }) => bid));
  return [
    ...planned.filter(({ ingredient }) => !changed.includes(ingredient)),
    ...changed.map((name) => ({ ingredient: name, bid: priceOf(name), quantity: request[name] ?? 0 })),
  ].filter(({ quantity }) => quantity > 0);
}

export async function placeBids(state: BrigadeState, { client, memory, log }: Dependencies): Promise<Update> {
  const basket = basketDue(state, memory);
  if (!basket) return {};
  const { bids, probe } = basket;
  if (bids.length === 0) return { bids };

  const { status } = await client.callWithRetry({ name: "closed_bid", args: { bids } }, memory.phaseSignal, {
    probe,
  });
  if (status !== "done") return {};
  memory.updateLedger({ bids });
  const cost = basketCost(bids);
  log.info({ units: totalUnits(basketUnits(bids)), cost }, "placed the bids");
  return { bids, sent: [outgoing("bids_placed", {})] };
}

/** The auction's report is free text, so the inventory says what we won and the balance what we paid. */
export async function countStock(
  _: BrigadeState,
  { client, memory }: Dependencies,
): Promise<MagazziniUpdate> {
  const { liveState, phaseSignal: signal } = memory;
  if (liveState.phase !== "waiting" && liveState.phase !== "serving") return {};
  const before = memory.ledger;
  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  const { ledger, service } = memory;
  // A trade during a recount leaves it unclear what the read shows.
  if (before?.won && ledger !== before) return { stock: liveState.stock, isCounted: true };
  const us = noteRestaurants(memory, restaurants);
  if (!ledger) return {};
  // An inventory can lag the auction. While there is time, an empty one is read again, and is not believed if we paid.
  const mayLag = liveState.phase === "waiting" && ledger.bids !== null && totalUnits(us.inventory) === 0;
  const sent = mayLag ? [outgoing("auction_closed", {}, scaleToServerSpeed(liveState, RECOUNT_MS, 50))] : [];
  if (mayLag && (ledger.won || takings(ledger, us.balance) < 0)) return { sent };
  // Once plates are on the fire, the Brigata keeps the count.
  if (service.plates.length === 0) {
    const stalePlates =
      liveState.phase === "waiting" ? us.kitchen.map(({ preparationId }) => preparationId) : [];
    liveState.set({ stalePlates });
    memory.holdings.recount(us.inventory);
    const auctionCost = Math.max(0, ledger.auctionCost - takings(ledger, us.balance));
    if (totalUnits(ledger.won ?? {}) === 0) {
      memory.updateLedger({ won: addStock(us.inventory, ledger.marketUnits, -1), auctionCost });
    }
  }
  return { stock: liveState.stock, isCounted: true, sent };
}

/** Passes the count to the Chef. */
export function reportStock(state: BrigadeState, { memory, log }: Dependencies): Update {
  const { liveState, ledger } = memory;
  if (!ledger?.won || (liveState.phase !== "waiting" && liveState.phase !== "serving")) return {};
  const stock = state.task[0]?.type === "stock_changed" ? liveState.stock : (state.stock ?? {});
  const missing = totalUnits(shortfall(basketUnits(state.bids ?? []), stock));
  if (missing > 0) log.info({ units: missing }, "the auction left us short");
  const resume = liveState.phase === "serving" ? [outgoing("cook", {})] : [];
  return { stock, sent: [outgoing("ingredient_report", {}), ...resume] };
}
