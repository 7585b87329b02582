import { groupBy } from "es-toolkit";
import type { PastBid } from "../../../game/wire.ts";
import type { View } from "../../../strategy/engine.ts";
import type { History } from "../../../strategy/learner.ts";
import { NO_NUDGE } from "../../../strategy/plan.ts";
import type { TurnRecord } from "../../../strategy/strategy.ts";
import { pastBidOf } from "../rules/reads.ts";
import type { Game } from "../rules/state.ts";
import { teamOf } from "../rules/table.ts";

// What a player could read over the wire, and no more.

export function viewOf(game: Game, ourId: number, history: History): View {
  const { catalog, state } = game;
  const { balance, reputation, stock, audit } = teamOf(game, ourId);
  const rivals = state.teams
    .filter(({ id }) => id !== ourId)
    .map(({ id, balance, reputation, isOpen, menu }) => ({
      id,
      balance,
      reputation: Math.round(reputation),
      isOpen,
      menu,
    }));
  return {
    situation: {
      turn: state.turn,
      catalog,
      balance,
      reputation: Math.round(reputation),
      rivals,
      nudge: NO_NUDGE,
    },
    stock: { ...stock },
    orders: audit.orders,
    history,
  };
}

/** Called as service begins. The function that it returns gives the turn's record as it stops. */
export function watchService(
  game: Game,
  ourId: number,
  ourAuction: TurnRecord["ourAuction"],
): () => TurnRecord {
  const { turn, teams, setup } = game.state;
  const atStart = teams.map(({ id, reputation, menu, isOpen }) => ({
    id,
    reputation: Math.round(reputation),
    menu,
    wasOpen: isOpen,
  }));
  return () => {
    const orders = groupBy(
      game.state.orders.filter((order) => order.turn === turn),
      (order) => order.restaurantId,
    );
    const restaurants = atStart.map((restaurant) => {
      const { isOpen, audit } = teamOf(game, restaurant.id);
      const isOurs = restaurant.id === ourId;
      const meals = (orders[restaurant.id] ?? []).map(({ dish, status }) => ({
        dish,
        served: status === "served",
      }));
      return {
        ...restaurant,
        stayedOpen: restaurant.wasOpen && isOpen,
        // A rival's balance does not tell its trades from its takings.
        revenue: audit.revenue + (isOurs ? 0 : audit.marketIn - audit.marketOut - audit.fees),
        orders: isOurs || setup.switches.rivalMeals === "shown" ? meals : null,
      };
    });
    const bids: PastBid[] = game.state.bidRows.filter((row) => row.turn === turn).map(pastBidOf);
    return { turn, ourId, restaurants, bids, ourAuction };
  };
}
