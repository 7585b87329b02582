import { countBy, pick } from "es-toolkit";
import type { Stock } from "../../game/stock.ts";
import type { Ticket } from "../../memory/tables/operating.ts";
import type { Plan } from "../../strategy/plan.ts";
import { type StockLine, stockLines, storedRecipes } from "../../tools/explain/stock.ts";
import { readTurn } from "../../tools/explain/stored-turn.ts";
import { resultOf, type TurnResult } from "../../tools/explain/turn.ts";
import type { StoredGame } from "../../tools/memory/archive.ts";

const TICKETS_SHOWN = 300;

export interface Dish {
  readonly name: string;
  readonly price: number;
  readonly orders: number;
  /** How many the stock could still make, if nothing else were cooked. */
  readonly portions: number | null;
}

export interface Kitchen extends TurnResult {
  /** As it was made before the auction, which is what the turn is judged against. */
  readonly plan: Pick<Plan, "expected" | "demandCurve" | "explanation"> | null;
  readonly isSettled: boolean;
  readonly outcomes: Partial<Record<Ticket["outcome"], number>>;
  /** Newest first. */
  readonly tickets: readonly Ticket[];
  readonly menu: readonly Dish[];
  readonly ingredients: readonly StockLine[];
}

/** Our own turn. With no `liveStock`, what is left is worked out from the plates that were cooked. */
export function kitchenOf(game: StoredGame, turnId: number, liveStock?: Stock): Kitchen {
  const recipes = storedRecipes(game.tables);
  const turn = readTurn(game.tables, turnId);
  const { ledger, plan, summary, tickets } = turn;
  const ingredients = ledger ? stockLines(game.tables, recipes, ledger, liveStock) : [];
  const left = new Map(ingredients.map((line) => [line.name, line.left]));
  const portionsOf = (dish: string): number | null => {
    const needs = Object.entries(recipes.get(dish) ?? {});
    if (!ledger?.won || needs.length === 0) return null;
    return Math.floor(Math.min(...needs.map(([name, units]) => (left.get(name) ?? 0) / units)));
  };
  const orders = countBy(tickets, ({ interpretedDish }) => interpretedDish ?? "");

  return {
    ...resultOf(game, turn),
    plan: plan ? pick(plan, ["expected", "demandCurve", "explanation"]) : null,
    isSettled: summary !== undefined,
    outcomes: countBy(tickets, ({ outcome }) => outcome),
    tickets: tickets.slice(-TICKETS_SHOWN).reverse(),
    menu: ((ledger?.finalPlan ?? ledger?.plan)?.menu ?? []).map(({ name, price }) => {
      return { name, price, orders: orders[name] ?? 0, portions: portionsOf(name) };
    }),
    ingredients,
  };
}
