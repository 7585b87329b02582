import { isEqual } from "es-toolkit";
import { addStock, type Stock } from "../game/stock.ts";
import type { LiveState, LiveValues } from "./live-state.ts";

/** The only writer of the stock and the balance, which several lanes change. Read them from the live state. */
export interface Holdings {
  /** The server's count replaces ours. */
  recount(inventory: Stock): void;
  /** A plate takes its ingredients as it is fired, and gives them back if the kitchen never heard of it. */
  take(ingredients: Stock): void;
  giveBack(ingredients: Stock): void;
  /** How much of a traded ingredient is now free to cook. */
  setFree(ingredient: string, units: number): void;
  /** The server's figure replaces ours. */
  noteBalance(balance: number): void;
  /** Books a trade's money until the server's figure is read again. */
  addToBalance(amount: number): void;
}

export function createHoldings(held: LiveState): Holdings {
  const store: (change: Partial<LiveValues>) => void = held.set;
  return {
    recount(stock) {
      if (!isEqual(stock, held.stock)) store({ stock });
    },
    take: (ingredients) => store({ stock: addStock(held.stock, ingredients, -1) }),
    giveBack: (ingredients) => store({ stock: addStock(held.stock, ingredients) }),
    setFree: (ingredient, units) => store({ stock: { ...held.stock, [ingredient]: units } }),
    noteBalance: (balance) => store({ balance }),
    addToBalance: (amount) => store({ balance: held.balance + amount }),
  };
}
