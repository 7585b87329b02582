import { sumBy } from "es-toolkit";
import { LISTING_FEE } from "../game/rules.ts";
import { addStock } from "../game/stock.ts";
import { type Journal, loadJournal } from "./journal.ts";
import type { GameMemory } from "./memory.ts";
import type { MarketCall } from "./tables/trading.ts";

export function callsOf(
  { liveState, marketCalls, tables, now }: GameMemory,
  turn: number,
): Journal<MarketCall> {
  return turn === liveState.turn ? marketCalls : loadJournal(tables.market_calls, turn, now);
}

/** It may yet move money. */
export function isOpen({ status }: MarketCall): boolean {
  return status === "sent" || status === "listed";
}

/**
 * What is ours by the books, listed units included. It holds whether or not the server takes listed units
 * out of the inventory, and whatever a read of the stock showed while a trade was on its way.
 */
export function unitsOwned({ ledger, service, catalog }: GameMemory, ingredient: string): number {
  const cooked = sumBy(service.plates, ({ dish, status }) =>
    status === "void" || status === "refused" ? 0 : (catalog.byName.get(dish)?.ingredients[ingredient] ?? 0),
  );
  return (ledger?.won?.[ingredient] ?? 0) + (ledger?.marketUnits[ingredient] ?? 0) - cooked;
}

/** Stores a call before it is sent. What it would sell is no longer free to cook. */
export function openCall(
  memory: GameMemory,
  fields: Omit<MarketCall, "turnId" | "position" | "timestamp" | "status">,
): MarketCall {
  return memory.tables.atomically(() => {
    const call = memory.marketCalls.add({ ...fields, status: "sent" });
    restock(memory, call.ingredient);
    return call;
  });
}

/** The one place where the market changes the books, the balance, the stock and the history, all or none. */
export function advanceCall(memory: GameMemory, call: MarketCall, status: MarketCall["status"]): void {
  const { tables, liveState } = memory;
  const { turnId, entryId, side, ingredient, quantity, price, reason } = call;
  const isCurrent = turnId === liveState.turn;
  const ledger = isCurrent ? memory.ledger : tables.turn_books.find({ turnId })[0];
  if (!ledger || status === call.status) return;
  const isTrade = status === "traded";
  const cost = (status === "listed" ? LISTING_FEE : 0) + (isTrade && side === "BUY" ? price : 0);
  const income = isTrade && side === "SELL" ? price : 0;
  const units = isTrade ? { [ingredient]: side === "BUY" ? quantity : -quantity } : {};
  const change = {
    marketCost: ledger.marketCost + cost,
    marketIncome: ledger.marketIncome + income,
    marketUnits: addStock(ledger.marketUnits, units),
  };

  tables.atomically(() => {
    callsOf(memory, turnId).update(call, { status });
    if (isTrade && entryId !== null) {
      // The server does not say who took a listing.
      const counterpartId = call.kind === "take" ? call.counterpartId : null;
      const lot = { side, ingredient, quantity, price };
      tables.market_history.put({ turnId, entryId, counterpartId, ...lot, reason, timestamp: memory.now() });
    }
    if (!isCurrent) return tables.turn_books.put({ ...ledger, ...change });
    memory.updateLedger(change);
    // Once the turn stops, the Evaluator reads the closing balance.
    if (liveState.phase !== "stopped") memory.holdings.addToBalance(income - cost);
    restock(memory, ingredient);
  });
}

function restock(memory: GameMemory, ingredient: string): void {
  const { holdings, marketCalls } = memory;
  const onSale = sumBy(marketCalls.rows, (call) =>
    isOpen(call) && call.side === "SELL" && call.ingredient === ingredient ? call.quantity : 0,
  );
  holdings.setFree(ingredient, Math.max(0, unitsOwned(memory, ingredient) - onSale));
}
