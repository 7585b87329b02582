import { addStock, type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { basketCost, basketUnits } from "../../game/tools.ts";
import { noteRestaurants } from "../../memory/intel.ts";
import { billFor, withKnownTiming } from "../../memory/ledger.ts";
import { bookedBalance } from "../../memory/payments.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import type { Dependencies } from "../dependencies.ts";
import { hasNewName, refreshRecipes } from "../limits/recipes.ts";
import { outgoing } from "../messages.ts";
import type { BrigadeState, Update } from "../state.ts";
import type { MagazziniUpdate } from "./state.ts";

const RECOUNT_MS = 5000;

/** The auction's report is free text, so the inventory says what we won, and our bids what we paid. */
export async function countStock(_: BrigadeState, deps: Dependencies): Promise<MagazziniUpdate> {
  const { client, memory } = deps;
  const { liveState, phaseSignal: signal } = memory;
  if (liveState.phase !== "waiting" && liveState.phase !== "serving") return {};
  const before = memory.ledger;
  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  if (hasNewName(restaurants.find(({ id }) => id === memory.ourId)?.inventory ?? {}, memory))
    await refreshRecipes(deps);
  const { ledger, service } = memory;
  // A trade during a recount leaves it unclear what the read shows.
  if (before?.won && ledger !== before) return { stock: liveState.stock, isCounted: true };
  const us = noteRestaurants(memory, restaurants);
  if (!ledger) return {};
  // An inventory can lag the auction. While there is time, an empty one is read again, and is not believed if we paid.
  const mayLag = liveState.phase === "waiting" && ledger.bids !== null && totalUnits(us.inventory) === 0;
  const sent = mayLag ? [outgoing("auction_closed", {}, scaleToServerSpeed(liveState, RECOUNT_MS, 50))] : [];
  const paid = Math.max(0, ledger.auctionCost + bookedBalance(service, ledger) - us.balance);
  if (mayLag && (ledger.won || paid > 0)) return { sent };
  // Once plates are on the fire, the Brigata keeps the count.
  if (service.plates.length === 0) {
    const stalePlates =
      liveState.phase === "waiting" ? us.kitchen.map(({ preparationId }) => preparationId) : [];
    liveState.set({ stalePlates });
    memory.holdings.recount(us.inventory);
    if (totalUnits(ledger.won ?? {}) === 0) {
      const won = addStock(us.inventory, ledger.marketUnits, -1);
      const auctionCost = auctionBill(ledger, won, paid, us.balance);
      memory.openLedger(withKnownTiming(memory.tables, { ...ledger, won, auctionCost }));
    }
  }
  return { stock: liveState.stock, isCounted: true, sent };
}

/**
 * What left the balance may hold a fee too, so it is the bill only for a whole basket, or stock that no known bid
 * explains. A fee that leaves too little for some lines can also make a basket look whole.
 */
function auctionBill({ bids, isLate }: Ledger, won: Stock, paid: number, left: number): number {
  const counted = billFor(bids ?? [], won);
  const mayBeUnfunded = counted !== undefined && counted > 0 && left < paid - counted;
  if (bids && paid === basketCost(bids) && !mayBeUnfunded) return paid;
  return counted ?? (isLate ? 0 : paid);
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
