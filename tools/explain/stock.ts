import { keyBy, uniq } from "es-toolkit";
import { addStock, type Stock } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";

/** One ingredient's turn, in units. */
export interface StockLine {
  readonly name: string;
  /** For one unit, and the first if we made two. Until a basket is accepted, this and `asked` are the plan's. */
  readonly bid: number | null;
  readonly asked: number;
  /** Null until the stock is counted, and for a bid that was never sent. */
  readonly won: number | null;
  /** After the auction and the market. */
  readonly held: number;
  readonly left: number;
  /** The lowest and highest of everyone's filled bids. */
  readonly field: { readonly low: number; readonly high: number } | null;
}

/** Each dish's ingredients. */
export type Recipes = ReadonlyMap<string, Stock>;

export function storedRecipes(tables: Tables): Recipes {
  return new Map(tables.recipes.find().map(({ name, ingredients }) => [name, ingredients]));
}

/** With no `liveStock`, what is left is worked out from the plates that were cooked. */
export function stockLines(tables: Tables, recipes: Recipes, ledger: Ledger, liveStock?: Stock): StockLine[] {
  const { turnId, won } = ledger;
  const bids = ledger.bids ?? (ledger.isLate ? [] : ledger.plan.bids);
  const asked = basketUnits(bids);
  const held = addStock(won ?? {}, ledger.marketUnits);
  const left =
    liveStock ??
    tables.plates
      .find({ turnId })
      .filter(({ status }) => status !== "void" && status !== "refused")
      .reduce((stock, { dish }) => addStock(stock, recipes.get(dish) ?? {}, -1), held);
  const fields = keyBy(
    tables.intel_price_benchmarks.find({ turnId, kind: "ingredient" }),
    ({ name }) => name,
  );
  return uniq([...Object.keys(asked), ...Object.keys(held)]).map((name) => {
    const field = fields[name];
    return {
      name,
      bid: bids.find(({ ingredient }) => ingredient === name)?.bid ?? null,
      asked: asked[name] ?? 0,
      won: won && ledger.bids ? (won[name] ?? 0) : null,
      held: held[name] ?? 0,
      left: Math.max(0, left[name] ?? 0),
      field: field ? { low: field.low, high: field.high } : null,
    };
  });
}
