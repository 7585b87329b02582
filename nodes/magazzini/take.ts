import type { Stock } from "../../game/stock.ts";
import { isLive, type MarketEntry } from "../../game/wire.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { serviceElapsed } from "../../memory/server-speed.ts";
import type { MarketCall } from "../../memory/tables/trading.ts";
import { advanceCall, openCall } from "../../memory/trades.ts";
import { mayTake } from "../../strategy/breach.ts";
import { chooseDeal, type Deal, emergencyPurchase } from "../../strategy/market.ts";
import type { Dependencies } from "../dependencies.ts";
import { dishesToSave } from "./causes.ts";
import { agreedEntry } from "./deals.ts";
import { isListed, mayTrade, positionOf } from "./position.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";

/** Entries taken or listed in a turn, tries included. */
export const MAX_CALLS = 200;
/** Later than this, a plate may not be out before service ends. */
const LAST_ORDERS = 0.9;

/** Where a call stands after an outcome that is not success. */
export const STATUS_AFTER = { refused: "failed", throttled: "void", unknown: "sent" } as const;

interface Choice {
  readonly kind: MarketCall["reason"];
  readonly entries: Deal["entries"];
}

/** Takes what is worth taking, one choice at a time, since each changes the worth of the next. */
export async function takeEntries(_: MagazziniState, deps: Dependencies): Promise<MagazziniUpdate> {
  const { memory, flags } = deps;
  const { phaseSignal, marketCalls } = memory;
  while (!phaseSignal.aborted && mayTrade(memory) && marketCalls.rows.length < MAX_CALLS) {
    const entries = takeable(memory);
    const choice =
      (flags.emergencyBuy ? rescue(memory, entries) : undefined) ??
      agreedEntry(memory, entries) ??
      bargain({ memory, flags }, entries);
    if (!choice) break;
    for (const entry of choice.entries) {
      const { status } = await take(entry, choice.kind, { ...deps, memory });
      if (status === "failed") break;
      if (status !== "traded") return {};
    }
  }
  return {};
}

async function take(entry: MarketEntry, reason: Choice["kind"], deps: Dependencies): Promise<MarketCall> {
  const { client, memory, log } = deps;
  const {
    id: entryId,
    createdByRestaurantId: counterpartId,
    ingredient,
    quantity,
    totalPrice: price,
  } = entry;
  const lot = { side: entry.side === "SELL" ? "BUY" : "SELL", ingredient, quantity, price, reason } as const;
  const call = openCall(memory, { kind: "take", entryId, counterpartId, ...lot });
  const { status } = await client.call({ name: "execute_transaction", args: { market_entry_id: entryId } });
  advanceCall(memory, call, status === "done" ? "traded" : STATUS_AFTER[status]);
  if (status === "done") log.info({ ...lot, counterpartId }, "traded");
  else if (status !== "refused") memory.market.isStale = true;
  return call;
}

/** Rivals' live entries that we have not tried, and that do not clash with a listing of ours. */
function takeable(memory: GameMemory): MarketEntry[] {
  const { market, marketCalls, ourId, limits, liveState } = memory;
  const tried = new Set(
    marketCalls.rows.filter(({ status }) => status !== "void").map(({ entryId }) => entryId),
  );
  return [...market.entries.values()].filter(
    (entry) =>
      isLive(entry) &&
      !tried.has(entry.id) &&
      entry.createdByRestaurantId !== ourId &&
      mayTake(entry, limits.all, liveState.balance) &&
      !isListed(memory, entry.ingredient),
  );
}

function rescue(memory: GameMemory, entries: readonly MarketEntry[]): Choice | undefined {
  const { liveState, catalog } = memory;
  if (liveState.phase !== "serving" || (serviceElapsed(memory) ?? 0) > LAST_ORDERS) return undefined;
  for (const dish of dishesToSave(memory)) {
    const recipe = catalog.byName.get(dish);
    const price = liveState.menu.find(({ name }) => name === dish)?.price;
    const deal = recipe && price && emergencyPurchase(positionOf(memory, "SELL"), entries, { recipe, price });
    if (deal) return deal;
  }
  return undefined;
}

function bargain(
  { memory, flags }: Pick<Dependencies, "memory" | "flags">,
  entries: readonly MarketEntry[],
): Choice | undefined {
  // In service the menu is fixed, and we buy only for an order or a deal.
  const buying = flags.marketBuying && memory.liveState.phase === "waiting";
  if (!buying && !flags.marketSelling) return undefined;
  const position = positionOf(memory, "SELL");
  const safe = flags.marketSelling ? withoutBait(memory, position.stock, entries) : entries;
  return chooseDeal(position, safe, { buying, selling: flags.marketSelling });
}

/** A scalp buys first, so its buyer must be able to pay, and never have left us holding the goods. */
function withoutBait(
  { tables, liveState }: GameMemory,
  stock: Stock,
  entries: readonly MarketEntry[],
): MarketEntry[] {
  const failed = tables.market_calls.find({ reason: "scalp", side: "SELL", status: "failed" });
  const reliable = liveState.rivals.filter(
    ({ id }) => !failed.some(({ counterpartId }) => counterpartId === id),
  );
  return entries.filter(
    ({ side, createdByRestaurantId: owner, ingredient, quantity, totalPrice }) =>
      side === "SELL" ||
      quantity <= (stock[ingredient] ?? 0) ||
      reliable.some(({ id, balance }) => id === owner && balance >= totalPrice),
  );
}
