import { groupBy } from "es-toolkit";
import { seededRandom } from "../../game/random.ts";
import { MarketEntry, PastBid } from "../../game/wire.ts";
import { NO_NUDGE } from "../../strategy/plan.ts";
import type { Situation, TurnRecord } from "../../strategy/strategy.ts";
import { readBidHistory, readMarket } from "../arena/rules/reads.ts";
import type { Game } from "../arena/rules/state.ts";
import { houseOf, rivalsOf } from "../arena/rules/table.ts";

// What a player could read over the wire, and no more.

export const SEAT = 1;

export function situationOf(game: Game, purpose: string): Situation {
  const { turn, setup } = game.state;
  const { balance, reputation } = houseOf(game, SEAT);
  const rivals = rivalsOf(game).map(({ id, balance, reputation, isOpen, menu }) => ({
    id,
    balance,
    reputation: Math.round(reputation),
    isOpen,
    menu,
  }));
  return {
    turn,
    catalog: game.catalog,
    balance,
    reputation: Math.round(reputation),
    rivals,
    nudge: NO_NUDGE,
    random: seededRandom(setup.seed, turn, "seat", purpose),
  };
}

export function entriesOf(game: Game): MarketEntry[] {
  return MarketEntry.array().parse(readMarket(game).body);
}

/** Called as service begins. The function that it returns gives the turn's record once it has stopped. */
export function watchService(game: Game, ourAuction: TurnRecord["ourAuction"]): () => TurnRecord {
  const { turn, houses, setup } = game.state;
  const atStart = houses.map(({ id, reputation, menu, isOpen }) => ({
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
      const { isOpen, audit } = houseOf(game, restaurant.id);
      const isOurs = restaurant.id === SEAT;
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
    const bids = PastBid.array().parse(readBidHistory(game, turn).body);
    return { turn, ourId: SEAT, restaurants, bids, ourAuction };
  };
}
