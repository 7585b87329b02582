import { addStock, type Stock, shortfall, totalUnits } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits } from "../../game/tools.ts";
import { noteRestaurants } from "../../memory/intel.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { ofType, send } from "../../memory/messages.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import { takings } from "../../memory/till.ts";
import { fitBasket } from "../../strategy/basket.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { House } from "../house.ts";

interface Basket {
  readonly plan: Plan;
  readonly bids: Bid[];
  readonly probe: boolean;
}

/** The Chef's request can come before the auction opens; the Patron's directive then brings us back. */
export function basketDue({ task, plan }: BrigadeState, { board, books }: GameMemory): Basket | undefined {
  const probe = ofType(task, "phase_directive")[0]?.data.duty === "probe" && board.phase === "speaking";
  if (!books || books.bids || (board.phase !== "closed_bid" && !probe)) return undefined;
  const current = plan ?? books.plan;
  return { plan: current, bids: fitBasket(current.bids, board.balance), probe };
}

export async function placeBids(state: BrigadeState, { client, memory, log }: House): Promise<BrigadeUpdate> {
  const basket = basketDue(state, memory);
  if (!basket) return {};
  const { bids, probe } = basket;
  if (bids.length === 0) return { bids };

  const { status } = await client.insist({ name: "closed_bid", args: { bids } }, memory.phaseSignal, {
    probe,
  });
  if (status !== "done") return {};
  memory.updateBooks({ bids });
  const cost = basketCost(bids);
  log.info({ units: totalUnits(basketUnits(bids)), cost }, "placed the bids");
  return { bids, sent: [send("bids_placed", { cost })] };
}

/** The auction's report is free text, so the inventory says what we won and the balance what we paid. */
export async function countStock(_: BrigadeState, { client, memory }: House): Promise<BrigadeUpdate> {
  const { board, phaseSignal: signal } = memory;
  if (board.phase !== "waiting" && board.phase !== "serving") return {};
  const before = memory.books;
  const restaurants = await client.read.restaurants({ signal, retries: Infinity });
  const { books, pass } = memory;
  // A trade during a recount leaves it unclear what the read shows.
  if (before?.won && books !== before) return { stock: board.stock };
  const us = noteRestaurants(memory, restaurants);
  if (!books) return {};
  // Once plates are on the fire, the kitchen round keeps the count.
  if (pass.plates.length === 0) {
    const stalePlates = board.phase === "waiting" ? us.kitchen.map(({ preparationId }) => preparationId) : [];
    board.set({ stock: us.inventory, stalePlates });
    const auctionCost = Math.max(0, books.auctionCost - takings(books, us.balance));
    if (totalUnits(books.won ?? {}) === 0) {
      memory.updateBooks({ won: addStock(us.inventory, books.marketUnits, -1), auctionCost });
    }
  }
  return { stock: board.stock };
}

export function reportStock({ stock }: BrigadeState, { memory, log }: House): BrigadeUpdate {
  if (!stock || !memory.books) return {};
  const missing: Stock = shortfall(basketUnits(memory.books.bids ?? []), stock);
  if (totalUnits(missing) > 0) log.info({ units: totalUnits(missing) }, "the auction left us short");
  const resume = memory.board.phase === "serving" ? [send("cook", {})] : [];
  return { sent: [send("ingredient_report", { missing }), ...resume] };
}
