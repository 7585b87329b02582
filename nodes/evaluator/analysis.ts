import { groupBy, meanBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import type { ServiceState } from "../../memory/service.ts";
import type { Analysis, Ledger } from "../../memory/tables/operating.ts";

interface Turn {
  readonly ledger: Ledger;
  readonly service: ServiceState;
  readonly catalog: Catalog;
  /** What customers paid. */
  readonly takings: number;
  readonly intolerancesLearned: number;
}

/** A turn in figures. A unit is wasted unless it reached a customer or was sold. */
export function analyse({ ledger, service, catalog, takings, intolerancesLearned }: Turn): {
  analysis: Analysis;
  wasted: number;
} {
  const unitsOf = (dish: string | null): number =>
    totalUnits(catalog.byName.get(dish ?? "")?.ingredients ?? {});
  const served = service.tickets.filter(({ outcome }) => outcome === "served");
  const unitsWon = totalUnits(ledger.won ?? {});
  const unitsHeld = unitsWon + totalUnits(ledger.marketUnits);
  const wasted = Math.max(0, unitsHeld - sumBy(served, ({ interpretedDish }) => unitsOf(interpretedDish)));
  const unitCost = unitsHeld > 0 ? (ledger.auctionCost + ledger.marketCost) / unitsHeld : 0;

  const byDish = groupBy(
    service.tickets.filter((ticket) => ticket.interpretedDish),
    (ticket) => ticket.interpretedDish ?? "",
  );
  const dishes = Object.entries(byDish).map(([dish, tickets]) => {
    const plates = tickets.filter(({ outcome }) => outcome === "served");
    const earned = sumBy(plates, ({ price, paid }) => (paid === false ? 0 : (price ?? 0)));
    const margin = Math.round(earned - plates.length * unitsOf(dish) * unitCost);
    return { dish, orders: tickets.length, served: plates.length, margin };
  });
  const lostForStock = sumBy(Object.entries(byDish), ([dish, tickets]) => {
    const cooked = service.plates.filter(
      (plate) => plate.dish === dish && !["void", "refused"].includes(plate.status),
    );
    return Math.max(0, tickets.filter(({ note }) => note === null).length - cooked.length);
  });

  return {
    wasted,
    analysis: {
      dishes: dishes.sort((a, b) => b.margin - a.margin),
      neverOrdered: (ledger.finalPlan?.menu ?? []).filter(({ name }) => !Object.hasOwn(byDish, name)).length,
      auction: { unitsAsked: totalUnits(basketUnits(ledger.bids ?? [])), unitsWon, cost: ledger.auctionCost },
      wasteCost: Math.round(wasted * unitCost),
      lostForStock,
      unpaid: Math.max(0, sumBy(served, ({ price }) => price ?? 0) - takings),
      intolerancesLearned,
      meanWaitMs:
        served.length > 0
          ? Math.round(meanBy(served, (t) => (t.servedAt ?? t.timestamp) - t.timestamp))
          : null,
    },
  };
}
