import { groupBy, keyBy, sumBy } from "es-toolkit";
import type { RestaurantTurn, TurnRecord } from "../strategy/strategy.ts";
import type { Tables } from "./tables/tables.ts";

/** The last `limit` turns before `turn` whose service we saw, oldest first. */
export function recordedTurns(tables: Tables, ourId: number, turn: number, limit: number): number[] {
  return tables.intel_restaurant_snapshots
    .find(
      { stage: "service", restaurantId: ourId },
      { orderBy: "turnId", descending: true, limit: limit + 1 },
    )
    .map(({ turnId }) => turnId)
    .filter((turnId) => turnId < turn)
    .slice(0, limit)
    .reverse();
}

/** A finished turn, in the form that a strategy learns from. */
export function turnRecord(tables: Tables, ourId: number, turnId: number): TurnRecord {
  const byRestaurant = ({ restaurantId }: { restaurantId: number }): number => restaurantId;
  const snapshots = tables.intel_restaurant_snapshots;
  const openings = keyBy(snapshots.find({ turnId, stage: "opening" }), byRestaurant);
  const closings = keyBy(snapshots.find({ turnId, stage: "closing" }), byRestaurant);
  const menus = groupBy(tables.intel_competitor_menus.find({ turnId }), byRestaurant);
  const meals = groupBy(tables.intel_competitor_meals.find({ turnId }), byRestaurant);
  const bids = tables.intel_all_bids.find({ turnId });
  const filled = groupBy(
    bids.filter(({ status }) => status === "COMPLETED"),
    byRestaurant,
  );
  const [ledger] = tables.turn_books.find({ turnId });
  const [summary] = tables.turn_summary.find({ turnId });

  function revenueOf(id: number): number | null {
    if (id === ourId && summary && ledger) return summary.revenue - ledger.marketIncome;
    const [opening, closing] = [openings[id], closings[id]];
    if (!opening || !closing || bids.length === 0) return null;
    return (
      closing.balance - opening.balance + sumBy(filled[id] ?? [], (bid) => bid.quantity * bid.priceForEach)
    );
  }

  // A server may hide rivals' meals behind an empty list instead of a refusal.
  const showsRivals = Object.keys(meals).some((id) => Number(id) !== ourId);
  const restaurants = snapshots.find({ turnId, stage: "service" }).map((snapshot): RestaurantTurn => {
    const id = snapshot.restaurantId;
    const orders = (meals[id] ?? []).map(({ dish, status }) => ({ dish, served: status === "served" }));
    return {
      id,
      reputation: snapshot.reputation,
      menu: (menus[id] ?? []).map(({ dish, price }) => ({ name: dish, price })),
      wasOpen: snapshot.isOpen,
      stayedOpen: snapshot.isOpen && (closings[id]?.isOpen ?? true),
      revenue: revenueOf(id),
      orders: snapshot.mealsRead && (id === ourId || showsRivals) ? orders : null,
    };
  });
  const ourAuction = ledger?.bids && ledger.won ? { bids: ledger.bids, won: ledger.won } : null;
  return { turn: turnId, ourId, restaurants, bids, ourAuction };
}
