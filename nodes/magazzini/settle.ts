import { totalUnits } from "../../game/stock.ts";
import { isLive, type MarketEntry } from "../../game/wire.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { MarketCall } from "../../memory/tables/trading.ts";
import { advanceCall, callsOf, isOpen, unitsOwned } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";

/** A listing with no reply that is not in the list by then never reached the server. */
const [LISTING_GRACE_MS, MIN_LISTING_GRACE_MS] = [10_000, 2000];

/** Follows our listings through a fresh read: which entry each became, and how it ended. */
export function settleListings(memory: GameMemory, turn: number, added: readonly MarketEntry[]): void {
  const { liveState, market, ourId } = memory;
  const calls = callsOf(memory, turn);
  const listings = calls.rows.filter(({ kind }) => kind === "list");
  for (const entry of added.filter(({ createdByRestaurantId }) => createdByRestaurantId === ourId)) {
    const call = listings.findLast((call) => call.entryId === null && isSameLot(call, entry));
    if (!call) continue;
    calls.update(call, { entryId: entry.id });
    advanceCall(memory, call, "listed");
  }

  const grace = scaleToServerSpeed(liveState, LISTING_GRACE_MS, MIN_LISTING_GRACE_MS);
  for (const call of listings.filter(isOpen)) {
    const entry = entryOf(memory, call);
    if (entry && !isLive(entry))
      advanceCall(memory, call, entry.status === "closed" ? "traded" : "withdrawn");
    if (call.status === "sent" && market.readAt - call.timestamp > grace) advanceCall(memory, call, "void");
  }
}

export function entryOf({ market }: GameMemory, { entryId }: MarketCall): MarketEntry | undefined {
  return entryId === null ? undefined : market.entries.get(entryId);
}

function isSameLot({ status, side, ingredient, quantity, price }: MarketCall, entry: MarketEntry): boolean {
  const isSameTerms = entry.quantity === quantity && entry.totalPrice === price;
  return status !== "failed" && entry.side === side && entry.ingredient === ingredient && isSameTerms;
}

/** Finds out what became of a trade whose reply was lost, or that a crash cut short. */
export async function settleDoubts(_: MagazziniState, deps: Dependencies): Promise<MagazziniUpdate> {
  const { client, memory } = deps;
  const call = memory.marketCalls.rows.find(({ kind, status }) => kind === "take" && status === "sent");
  if (!call) return {};
  const entry = entryOf(memory, call);
  // An entry trades once at most, so asking for the same one again cannot buy twice.
  if (entry && isLive(entry)) {
    const { status } = await client.call({
      name: "execute_transaction",
      args: { market_entry_id: entry.id },
    });
    memory.market.isStale = true;
    if (status === "done") advanceCall(memory, call, "traded");
    if (status !== "refused") return {};
  }
  const wasOurs = await showsInStock(call, { client, memory });
  if (wasOurs !== undefined) advanceCall(memory, call, wasOurs ? "traded" : "failed");
  return {};
}

/** The list does not say who took an entry; our inventory does, unless a plate was drawing on it just then. */
async function showsInStock(
  { side, ingredient, quantity }: MarketCall,
  { client, memory }: Pick<Dependencies, "client" | "memory">,
): Promise<boolean | undefined> {
  const { service, catalog, phaseSignal: signal } = memory;
  const moved = service.watch();
  const { inventory } = await client.read.restaurant({ signal });
  const unsure = [
    ...moved().filter(({ readyAt }) => readyAt === null),
    ...service.plates.filter(({ status }) => status === "firing"),
  ];
  if (signal.aborted || unsure.some(({ dish }) => catalog.byName.get(dish)?.ingredients[ingredient]))
    return undefined;
  // An empty inventory may be a stale read, or the end of the turn.
  if (totalUnits(inventory) === 0 && totalUnits(memory.liveState.stock) > 0) return undefined;
  const extra = (inventory[ingredient] ?? 0) - unitsOwned(memory, ingredient);
  return (side === "BUY" ? extra : -extra) >= quantity;
}
