import type { ToolArgs } from "../../game/tools.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { MarketCall } from "../../memory/tables/trading.ts";
import { advanceCall, isOpen, openCall } from "../../memory/trades.ts";
import { reviewListings } from "../../strategy/market.ts";
import type { Dependencies } from "../dependencies.ts";
import { dishesToSave } from "./causes.ts";
import { appraise, callFor } from "./deals.ts";
import { isListed, mayTrade, positionOf } from "./position.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";
import { MAX_CALLS, STATUS_AFTER } from "./take.ts";

type Listing = ToolArgs<"create_market_entry">;

/** Withdraws what we now need, lists what we agreed to sell, and lists the surplus where that pays. */
export async function tendListings(_: MagazziniState, deps: Dependencies): Promise<MagazziniUpdate> {
  const { memory, flags } = deps;
  const { marketCalls, market, deals } = memory;
  const open = marketCalls.rows.filter((call) => call.kind === "list" && isOpen(call));
  if (!mayTrade(memory) || (!flags.marketSelling && open.length === 0)) return {};
  const review = reviewListings(positionOf(memory, "SELL"), [...market.entries.values()]);

  for (const call of open) {
    if (review.withdraw.some(({ id }) => id === call.entryId) || isWantedNow(memory, call.ingredient))
      await withdraw(call, deps);
  }
  if (!flags.marketSelling) return {};

  for (const deal of deals.rows.filter(({ side, status }) => side === "BUY" && status === "agreed")) {
    if (callFor(memory, deal) || appraise(memory, deal, true).answer !== "accept") continue;
    const { ingredient, quantity, price, counterpartId } = deal;
    await list({ side: "SELL", ingredient_name: ingredient, quantity, price }, counterpartId, deps);
  }
  // The review counts only the listings that it can see.
  if (marketCalls.rows.some((call) => isOpen(call) && call.entryId === null)) return {};
  for (const listing of review.list) {
    // Listing again what we withdrew would pay the fee again and again.
    const wasTried = marketCalls.rows.some(
      ({ ingredient, status }) =>
        ingredient === listing.ingredient_name && ["withdrawn", "failed"].includes(status),
    );
    if (!wasTried) await list(listing, null, deps);
  }
  return {};
}

function isWantedNow(memory: GameMemory, ingredient: string): boolean {
  const free = memory.liveState.stock[ingredient] ?? 0;
  return dishesToSave(memory).some(
    (dish) => (memory.catalog.byName.get(dish)?.ingredients[ingredient] ?? 0) > free,
  );
}

async function list(
  args: Listing,
  buyer: number | null,
  { client, memory, log }: Dependencies,
): Promise<void> {
  const { side, ingredient_name: ingredient, quantity, price } = args;
  const isFull = memory.marketCalls.rows.length >= MAX_CALLS;
  if (isFull || !mayTrade(memory) || isListed(memory, ingredient) || isWantedNow(memory, ingredient)) return;
  const lot = { side, ingredient, quantity, price, reason: buyer === null ? "surplus" : "deal" } as const;
  const call = openCall(memory, { kind: "list", entryId: null, counterpartId: buyer, ...lot });
  const { status } = await client.call({ name: "create_market_entry", args });
  advanceCall(memory, call, status === "done" ? "listed" : STATUS_AFTER[status]);
  if (status === "done") log.info(lot, "listed");
  // Only the list gives the entry's id.
  memory.market.isStale = true;
}

/** Any other answer may mean that the entry was just taken, which the next read shows. */
async function withdraw(call: MarketCall, { client, memory }: Dependencies): Promise<void> {
  if (call.entryId === null) return;
  const { status } = await client.call({
    name: "delete_market_entry",
    args: { market_entry_id: call.entryId },
  });
  if (status === "done") advanceCall(memory, call, "withdrawn");
  memory.market.isStale = true;
}
