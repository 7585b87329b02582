import { TURNS_ON_RECORD } from "../../../game/rules.ts";
import type { PastBid } from "../../../game/wire.ts";
import type { BidRow, Game, Order, Team } from "./state.ts";
import { dateOf, findTeam, teamOf, wireId } from "./table.ts";

export interface Reply {
  readonly status: 200 | 400 | 403 | 404;
  readonly body: unknown;
}

const answer = (body: unknown): Reply => ({ status: 200, body });
const refuse = (status: Reply["status"], message: string): Reply => ({ status, body: { message } });

function ingredientFields(game: Game, name: string): object {
  const id = wireId(game, game.catalog.ingredients.indexOf(name) + 1);
  return { ingredientId: id, ingredient: { id, name } };
}

function showTeam(game: Game, team: Team): object {
  const { now, setup } = game.state;
  const kitchen = team.kitchen.map(({ id, dish, startedAt, readyAt }) => ({
    preparationId: wireId(game, id, "strings"),
    dish,
    status: readyAt <= now ? "ready" : setup.switches.cookingPlate,
    startTime: dateOf(game, startedAt).getTime(),
    completionTime: dateOf(game, readyAt).getTime(),
  }));
  return {
    id: wireId(game, team.id, "strings"),
    name: team.name,
    balance: team.balance,
    inventory: { ...team.stock },
    reputation: Math.round(team.reputation),
    isOpen: team.isOpen,
    kitchen: kitchen.filter(({ status }) => status !== "hidden"),
    menu: { items: team.menu },
    receivedMessages: [],
  };
}

function showMeal(game: Game, order: Order): object {
  const served = game.catalog.byName.get(order.servedDish ?? "");
  return {
    id: wireId(game, order.id),
    turnId: wireId(game, order.turn),
    customerId: wireId(game, order.customer.id),
    restaurantId: wireId(game, order.restaurantId),
    request: order.request,
    startTime: dateOf(game, order.at).toISOString(),
    servedDishId: served ? wireId(game, game.catalog.recipes.indexOf(served) + 1) : null,
    status: order.status === "waiting" ? game.state.setup.switches.waitingStatus : order.status,
    customer: { name: order.customer.name },
    executed: order.status === "served",
  };
}

function refuseTurn({ state }: Game, turn: number): Reply | undefined {
  const isOnRecord = Number.isInteger(turn) && turn <= state.turn && turn > state.turn - TURNS_ON_RECORD;
  return isOnRecord ? undefined : refuse(400, "turn_id must be the current turn or one of the two before");
}

export function readRestaurants(game: Game): Reply {
  return answer(game.state.teams.map((team) => showTeam(game, team)));
}

export function readRestaurant(game: Game, reader: number, id: number): Reply {
  return id === reader ? answer(showTeam(game, teamOf(game, id))) : refuse(403, "Not your restaurant");
}

export function readMenu(game: Game, id: number): Reply {
  const team = findTeam(game, id);
  return team ? answer({ items: team.menu }) : refuse(404, "Restaurant not found");
}

export function readMeals(game: Game, reader: number, turn: number, id: number): Reply {
  const { orders, now, setup } = game.state;
  const refusal = refuseTurn(game, turn);
  if (refusal) return refusal;
  if (!findTeam(game, id)) return refuse(400, "restaurant_id must name a restaurant");
  const access = id === reader ? "shown" : setup.switches.rivalMeals;
  if (access === "refused") return refuse(403, "Not your restaurant");
  const shown = { shown: id, own: reader, empty: undefined }[access];
  const visible = orders.filter(
    (order) =>
      order.turn === turn && order.restaurantId === shown && order.at + setup.switches.mealsLagMs <= now,
  );
  return answer(visible.map((order) => showMeal(game, order)));
}

/** A bid as the history shows it: a winner's quantity is what it won. */
export function pastBidOf({ restaurantId, ingredient, quantity, bid, won, status }: BidRow): PastBid {
  return { restaurantId, ingredient, quantity: won || quantity, priceForEach: bid, status };
}

export function readBidHistory(game: Game, turn: number): Reply {
  const rows = game.state.bidRows.filter((row) => row.turn === turn);
  return (
    refuseTurn(game, turn) ??
    answer(
      rows.map((row) => ({
        id: wireId(game, row.id),
        turnId: wireId(game, turn),
        ...pastBidOf(row),
        restaurantId: wireId(game, row.restaurantId),
        restaurant: { name: teamOf(game, row.restaurantId).name },
        ...ingredientFields(game, row.ingredient),
      })),
    )
  );
}

export function readMarket(game: Game): Reply {
  return answer(
    game.state.entries.map((entry) => ({
      id: wireId(game, entry.id),
      createdByRestaurantId: wireId(game, entry.owner),
      side: entry.side,
      insertedAt: dateOf(game, entry.at).toISOString(),
      quantity: entry.quantity,
      totalPrice: entry.price,
      status: entry.status === "open" ? "active" : entry.status,
      ...ingredientFields(game, entry.ingredient),
    })),
  );
}
