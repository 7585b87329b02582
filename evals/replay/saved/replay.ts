import { sumBy } from "es-toolkit";
import { basketCost } from "../../../game/tools.ts";
import type { Meal } from "../../../game/wire.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import type { Plan } from "../../../strategy/plan.ts";
import type { Strategy } from "../../../strategy/strategy.ts";
import type { ReplayOptions } from "../rerun.ts";
import { openSavedTurn } from "./open.ts";
import { type Assumptions, seatOf } from "./past.ts";
import { playSavedTurn } from "./play.ts";
import type { SavedGame, SavedTurn } from "./read.ts";

export interface OrderRead {
  readonly customer: string;
  readonly text: string;
  /** Null if the order could not be read, or no dish is safe. */
  readonly chosen: string | null;
  readonly readBy: string | null;
  readonly intolerances: readonly string[];
  /** What the recording team served, which may be the wrong dish. Null if it served none, or that is unknown. */
  readonly served: string | null;
}

export interface SavedTurnReplay {
  /** 1, and one more after each reset. */
  readonly game: number;
  readonly turn: number;
  readonly isNumberInferred: boolean;
  readonly assumed: {
    readonly seat: number;
    readonly balance: number;
    readonly balanceFromTurn: number | null;
  };
  /** The earlier turns in memory as it was planned. */
  readonly learnedFrom: readonly number[];
  readonly plan: ({ readonly cost: number } & Pick<Plan, "menu" | "bids" | "explanation">) | null;
  readonly orders: readonly OrderRead[];
  readonly messages: readonly { readonly from: string; readonly text: string; readonly verdict: string }[];
  /** Of the recording team, with null for what was not saved. */
  readonly observed: {
    readonly orders: number | null;
    readonly spend: number | null;
    readonly closingBalance: number | null;
  };
  /** What the strategy expects of its plan, which nobody played. */
  readonly estimated: Plan["expected"] | null;
}

export interface SavedReplay {
  readonly source: "saved replies";
  readonly strategy: string;
  readonly seat: number;
  readonly unused: readonly string[];
  readonly turns: readonly SavedTurnReplay[];
}

export async function replaySavedGame(
  game: SavedGame,
  strategy: Strategy,
  given: Assumptions = {},
  options?: ReplayOptions,
): Promise<SavedReplay> {
  const seat = given.seat ?? seatOf(game);
  const turns: SavedTurnReplay[] = [];
  for (const saved of game.turns) {
    if (options?.goesOn?.(0) === false) break;
    const opened = openSavedTurn(game, saved, { ...given, seat });
    const { opening, meals, learnedFrom } = opened;
    const memory = await playSavedTurn(opened, strategy, options);
    const plan = memory.ledger?.plan;
    turns.push({
      game: saved.game,
      turn: saved.turn,
      isNumberInferred: saved.isNumberInferred ?? false,
      assumed: { seat, balance: opening.us.balance, balanceFromTurn: opening.balanceFromTurn },
      learnedFrom,
      plan: plan
        ? { cost: basketCost(plan.bids), menu: plan.menu, bids: plan.bids, explanation: plan.explanation }
        : null,
      orders: ordersRead(meals, memory),
      messages: memory.tables.messages_log
        .find({ direction: "IN" }, { orderBy: "timestamp" })
        .map(({ counterpartName, text, verdict }) => ({ from: counterpartName, text, verdict })),
      observed: observed(saved, seat, meals.length),
      estimated: plan?.expected ?? null,
    });
  }
  return { source: "saved replies", strategy: strategy.name, seat, unused: game.unused, turns };
}

function ordersRead(meals: readonly Meal[], { service, catalog }: GameMemory): OrderRead[] {
  return meals.map(({ id, customer, request, servedDishId }) => {
    const ticket = service.tickets.find(({ mealId }) => mealId === id);
    return {
      customer: customer.name,
      text: request,
      // A ticket has a note when it was refused.
      chosen: ticket?.note === null ? ticket.interpretedDish : null,
      readBy: ticket?.readBy ?? null,
      intolerances: ticket?.intolerances ?? [],
      served: catalog.recipes[(servedDishId ?? 0) - 1]?.name ?? null,
    };
  });
}

function observed(saved: SavedTurn, seat: number, orders: number): SavedTurnReplay["observed"] {
  const filled = saved.bids?.filter(
    ({ restaurantId, status }) => restaurantId === seat && status === "COMPLETED",
  );
  return {
    orders: (saved.meals ?? saved.orders) ? orders : null,
    spend: filled ? sumBy(filled, ({ quantity, priceForEach }) => quantity * priceForEach) : null,
    closingBalance: saved.restaurants?.find(({ id }) => id === seat)?.balance ?? null,
  };
}
