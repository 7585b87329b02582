import { countBy, sumBy, uniq } from "es-toolkit";
import { addStock, type Stock } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import type { Ledger, Ticket } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import type { Plan } from "../../strategy/plan.ts";

const TICKETS_SHOWN = 300;

export interface Dish {
  readonly name: string;
  readonly price: number;
  readonly orders: number;
  /** How many the stock could still make, if nothing else were cooked. */
  readonly portions: number | null;
}

export interface Ingredient {
  readonly name: string;
  readonly bid: number | null;
  readonly asked: number;
  readonly won: number | null;
  readonly held: number;
  readonly left: number;
  /** The lowest and highest of everyone's filled bids. */
  readonly field: { readonly low: number; readonly high: number } | null;
}

export interface Kitchen {
  readonly plan: Pick<Plan, "expected" | "demandCurve" | "explanation"> | null;
  readonly isSettled: boolean;
  /** Until the turn is settled, it goes by the plates served. */
  readonly profit: number;
  readonly auctionCost: number;
  readonly orders: number;
  readonly outcomes: Partial<Record<Ticket["outcome"], number>>;
  /** Newest first. */
  readonly tickets: readonly Ticket[];
  readonly menu: readonly Dish[];
  readonly ingredients: readonly Ingredient[];
}

/** Our own turn. With no `liveStock`, what is left is worked out from the plates that were cooked. */
export function kitchenOf(tables: Tables, turnId: number, liveStock: Stock | undefined): Kitchen {
  const [ledger] = tables.turn_books.find({ turnId });
  const [summary] = tables.turn_summary.find({ turnId });
  const tickets = tables.service_log.find({ turnId }, { orderBy: "ticketId", descending: true });
  const recipes = new Map(tables.recipes.find().map(({ name, ingredients }) => [name, ingredients]));
  const plan = ledger && (ledger.finalPlan ?? ledger.plan);

  const held = addStock(ledger?.won ?? {}, ledger?.marketUnits ?? {});
  const left =
    liveStock ??
    tables.plates
      .find({ turnId })
      .filter(({ status }) => status !== "void" && status !== "refused")
      .reduce((stock, { dish }) => addStock(stock, recipes.get(dish) ?? {}, -1), held);
  const portionsOf = (dish: string): number | null => {
    const needs = Object.entries(recipes.get(dish) ?? {});
    if (!ledger?.won || needs.length === 0) return null;
    return Math.max(0, Math.floor(Math.min(...needs.map(([name, units]) => (left[name] ?? 0) / units))));
  };
  const orders = countBy(tickets, ({ interpretedDish }) => interpretedDish ?? "");

  return {
    plan: plan
      ? { expected: plan.expected, demandCurve: plan.demandCurve, explanation: plan.explanation }
      : null,
    isSettled: summary !== undefined,
    profit: summary?.margin ?? (ledger ? profitSoFar(ledger, tickets) : 0),
    auctionCost: ledger?.auctionCost ?? 0,
    orders: tickets.length,
    outcomes: countBy(tickets, ({ outcome }) => outcome),
    tickets: tickets.slice(0, TICKETS_SHOWN),
    menu: (plan?.menu ?? []).map(({ name, price }) => {
      return { name, price, orders: orders[name] ?? 0, portions: portionsOf(name) };
    }),
    ingredients: ledger ? ingredientsOf(tables, ledger, held, left) : [],
  };
}

function profitSoFar({ auctionCost, marketCost, marketIncome }: Ledger, tickets: readonly Ticket[]): number {
  const sales = sumBy(tickets, ({ outcome, paid, price }) =>
    outcome === "served" && paid !== false ? (price ?? 0) : 0,
  );
  return sales + marketIncome - auctionCost - marketCost;
}

function ingredientsOf(tables: Tables, ledger: Ledger, held: Stock, left: Stock): Ingredient[] {
  const bids = ledger.bids ?? ledger.plan.bids;
  const asked = basketUnits(bids);
  const benchmarks = tables.intel_price_benchmarks.find({ turnId: ledger.turnId, kind: "ingredient" });
  return uniq([...Object.keys(asked), ...Object.keys(held)]).map((name) => {
    const field = benchmarks.find((row) => row.name === name);
    return {
      name,
      bid: bids.find(({ ingredient }) => ingredient === name)?.bid ?? null,
      asked: asked[name] ?? 0,
      won: ledger.won && (ledger.won[name] ?? 0),
      held: held[name] ?? 0,
      left: Math.max(0, left[name] ?? 0),
      field: field ? { low: field.low, high: field.high } : null,
    };
  });
}
