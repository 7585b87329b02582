import { countBy, maxBy, sumBy } from "es-toolkit";
import { basketCost } from "../../../game/tools.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import type { Plan } from "../../../strategy/plan.ts";
import type { Strategy } from "../../../strategy/strategy.ts";
import { openingOf } from "./past.ts";
import { ordersOf, playSavedTurn } from "./play.ts";
import type { SavedGame, SavedTurn } from "./read.ts";

/** No real restaurant has this number. */
const NEW_SEAT = 0;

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

export interface Assumptions {
  /** By default the restaurant whose meals were saved, or else a newcomer. */
  readonly seat?: number;
  /** As each turn opens. By default the seat's last earlier balance, and the turn's grant. */
  readonly balance?: number;
}

export async function replaySavedGame(
  game: SavedGame,
  strategy: Strategy,
  given: Assumptions = {},
): Promise<SavedReplay> {
  const { recipes, unused } = game;
  const seat = given.seat ?? seatOf(game) ?? NEW_SEAT;
  const turns: SavedTurnReplay[] = [];
  for (const whole of game.turns) {
    const saved = withMealsOf(seat, whole);
    const earlier = game.turns.filter((other) => other.game === saved.game && other.turn < saved.turn);
    const { us, rivals, balanceFromTurn } = openingOf(saved, earlier, seat);
    const balance = given.balance ?? us.balance;
    const opening = { us: { ...us, balance }, rivals, balanceFromTurn };
    const { memory, learnedFrom } = await playSavedTurn(saved, { recipes, earlier, opening, strategy });
    const plan = memory.ledger?.plan;
    turns.push({
      game: saved.game,
      turn: saved.turn,
      isNumberInferred: saved.isNumberInferred ?? false,
      assumed: { seat, balance, balanceFromTurn: given.balance === undefined ? balanceFromTurn : null },
      learnedFrom,
      plan: plan
        ? { cost: basketCost(plan.bids), menu: plan.menu, bids: plan.bids, explanation: plan.explanation }
        : null,
      orders: ordersRead(saved, memory),
      messages: memory.tables.messages_log
        .find({ direction: "IN" }, { orderBy: "timestamp" })
        .map(({ counterpartName, text, verdict }) => ({ from: counterpartName, text, verdict })),
      observed: observed(saved, seat),
      estimated: plan?.expected ?? null,
    });
  }
  return { source: "saved replies", strategy: strategy.name, seat, unused, turns };
}

/** The restaurant whose customers are in the stream, or else the one with the most saved meals. */
export function seatOf({ turns }: SavedGame): number | undefined {
  const meals = turns.flatMap(({ meals = [] }) => meals);
  const heard = new Set(
    turns.flatMap(({ orders = [] }) => orders.map(({ clientName, orderText }) => clientName + orderText)),
  );
  const ours = meals.filter(({ customer, request }) => heard.has(customer.name + request));
  const counts = countBy(ours.length > 0 ? ours : meals, ({ restaurantId }) => restaurantId ?? NEW_SEAT);
  return maxBy(Object.keys(counts).map(Number), (id) => counts[id] ?? 0);
}

/** A team may also have saved its rivals' meals, which are not ours to serve. */
function withMealsOf(seat: number, saved: SavedTurn): SavedTurn {
  const isMixed = new Set(saved.meals?.map(({ restaurantId }) => restaurantId)).size > 1;
  return isMixed
    ? { ...saved, meals: saved.meals?.filter(({ restaurantId }) => restaurantId === seat) }
    : saved;
}

function ordersRead(saved: SavedTurn, { service, catalog }: GameMemory): OrderRead[] {
  return ordersOf(saved).map(({ id, customer, request, servedDishId }) => {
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

function observed(saved: SavedTurn, seat: number): SavedTurnReplay["observed"] {
  const filled = saved.bids?.filter(
    ({ restaurantId, status }) => restaurantId === seat && status === "COMPLETED",
  );
  return {
    orders: (saved.meals ?? saved.orders) ? ordersOf(saved).length : null,
    spend: filled ? sumBy(filled, ({ quantity, priceForEach }) => quantity * priceForEach) : null,
    closingBalance: saved.restaurants?.find(({ id }) => id === seat)?.balance ?? null,
  };
}
