import { addStock, type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits } from "../../game/tools.ts";
import { noteRestaurants } from "../../memory/intel.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { ofType, send } from "../../memory/messages.ts";
import { takings } from "../../memory/payments.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import { fitBasket } from "../../strategy/basket.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { Dependencies } from "../dependencies.ts";

interface Basket {
  readonly plan: Plan;
  readonly bids: Bid[];
  readonly probe: boolean;
}

/** The Chef's request can come before the auction opens; the Patron's directive then brings us back. */
export function basketDue(
  { task, plan }: BrigadeState,
  { liveState, ledger }: GameMemory,
): Basket | undefined {
  const probe = ofType(task, "phase_directive")[0]?.data.duty === "probe" && liveState.phase === "speaking";
  if (!ledger || ledger.bids || (liveState.phase !== "closed_bid" && !probe)) return undefined;
  const current = plan ?? ledger.plan;
  return { plan: current, bids: fitBasket(current.bids, liveState.balance), probe };
}

export async function placeBids(
  state: BrigadeState,
  { client, memory, log }: Dependencies,
): Promise<BrigadeUpdate> {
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
  return { bids, sent: [send("bids_placed", { cost })] };
}

/** The auction's report is free text, so the inventory says what we won and the balance what we paid. */
export async function countStock(_: BrigadeState, { client, memory }: Dependencies): Promise<BrigadeUpdate> {
  const { liveState, phaseSignal: signal } = memory;
  if (liveState.phase !== "waiting" && liveState.phase !== "serving") return {};
  const before = memory.ledger;
  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  const { ledger, service } = memory;
  // A trade during a recount leaves it unclear what the read shows.
  if (before?.won && ledger !== before) return { stock: liveState.stock };
  const us = noteRestaurants(memory, restaurants);
  if (!ledger) return {};
  // Once plates are on the fire, the kitchen round keeps the count.
  if (service.plates.length === 0) {
    const stalePlates =
      liveState.phase === "waiting" ? us.kitchen.map(({ preparationId }) => preparationId) : [];
    liveState.set({ stock: us.inventory, stalePlates });
    const auctionCost = Math.max(0, ledger.auctionCost - takings(ledger, us.balance));
    if (totalUnits(ledger.won ?? {}) === 0) {
      memory.updateLedger({ won: addStock(us.inventory, ledger.marketUnits, -1), auctionCost });
    }
  }
  return { stock: liveState.stock };
}

export function reportStock({ stock }: BrigadeState, { memory, log }: Dependencies): BrigadeUpdate {
  if (!stock || !memory.ledger) return {};
  const missing: Stock = shortfall(basketUnits(memory.ledger.bids ?? []), stock);
  if (totalUnits(missing) > 0) log.info({ units: totalUnits(missing) }, "the auction left us short");
  const resume = memory.liveState.phase === "serving" ? [send("cook", {})] : [];
  return { sent: [send("ingredient_report", { missing }), ...resume] };
}
