import { groupBy, meanBy, sumBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { priceOf, sales, servedTickets } from "../../memory/payments.ts";
import type { ServiceState } from "../../memory/service.ts";
import type { Analysis, Ledger } from "../../memory/tables/operating.ts";

interface Turn {
  /** A turn that we missed whole has none. */
  readonly ledger: Ledger | undefined;
  readonly service: ServiceState;
  readonly catalog: Catalog;
  readonly intolerancesLearned: number;
}

/** A turn in figures. A unit is wasted unless it reached a customer or was sold. */
export function analyse({ ledger, service, catalog, intolerancesLearned }: Turn): {
  analysis: Analysis;
  wasted: number | null;
} {
  const unitsOf = (dish: string | null): number =>
    totalUnits(catalog.byName.get(dish ?? "")?.ingredients ?? {});
  const served = servedTickets(service);
  const auction = auctionOf(ledger);
  const unitsHeld = (auction.unitsWon ?? 0) + totalUnits(ledger?.marketUnits ?? {});
  const wasted = Math.max(0, unitsHeld - sumBy(served, ({ interpretedDish }) => unitsOf(interpretedDish)));
  const unitCost = unitsHeld > 0 ? ((auction.cost ?? 0) + (ledger?.marketCost ?? 0)) / unitsHeld : 0;

  const byDish = groupBy(
    service.tickets.filter((ticket) => ticket.interpretedDish),
    (ticket) => ticket.interpretedDish ?? "",
  );
  const dishes = Object.entries(byDish).map(([dish, tickets]) => {
    const plates = tickets.filter(({ outcome }) => outcome === "served");
    const earned = priceOf(plates.filter(({ paid }) => paid !== false));
    const margin = Math.round(earned - plates.length * unitsOf(dish) * unitCost);
    return { dish, orders: tickets.length, served: plates.length, margin };
  });

  return {
    wasted: auction.unitsWon === null ? null : wasted,
    analysis: {
      dishes: dishes.sort((a, b) => b.margin - a.margin),
      neverOrdered: (ledger?.finalPlan?.menu ?? []).filter(({ name }) => !Object.hasOwn(byDish, name)).length,
      auction,
      wasteCost: auction.cost === null ? null : Math.round(wasted * unitCost),
      lostForStock: service.tickets.filter(({ cause }) => cause === "no_stock").length,
      lostWhileAway: service.tickets.filter(({ cause }) => cause === "away").length,
      unpaid: priceOf(served) - sales(service),
      intolerancesLearned,
      meanWaitMs:
        served.length > 0
          ? Math.round(meanBy(served, (t) => (t.servedAt ?? t.timestamp) - t.timestamp))
          : null,
    },
  };
}

function auctionOf(ledger: Ledger | undefined): Analysis["auction"] {
  if (!ledger) return { unitsAsked: 0, unitsWon: 0, cost: 0 };
  const unitsAsked = totalUnits(basketUnits(ledger.bids ?? []));
  const unitsWon = totalUnits(ledger.won ?? {});
  // Stock with no bill was bought before these books were opened, and some may have been used by then.
  const isKnown = ledger.won !== null && !(ledger.isLate && unitsWon > 0 && ledger.auctionCost === 0);
  return isKnown
    ? { unitsAsked, unitsWon, cost: ledger.auctionCost }
    : { unitsAsked, unitsWon: null, cost: null };
}
