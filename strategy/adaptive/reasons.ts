import { groupBy, sumBy } from "es-toolkit";
import { counted, figure } from "../../game/figures.ts";
import type { Limits } from "../../game/limits.ts";
import type { Bid } from "../../game/tools.ts";
import type { Demand } from "../sales.ts";
import type { AuctionBelief } from "./stock/auction.ts";
import type { Basket, Line } from "./stock/purchase.ts";

interface Grounds {
  readonly demand: Demand;
  readonly basket: Basket;
  readonly auction: AuctionBelief;
  readonly corners: readonly Bid[];
  readonly limits: Limits;
  /** The one that the corners are aimed at. */
  readonly rival: number | undefined;
}

function whyBid(
  { ingredient, bid }: Bid,
  planned: Line,
  revenue: number,
  { auction, limits }: Grounds,
): string {
  const { supply } = auction;
  if (bid < planned.bid) return `tries less than ${planned.bid}, since a miss here is cheap`;
  if (supply.is !== "tight" && planned.chance < 1 && bid > limits.minBid)
    return `guards against a rival that buys up whole ingredients at about ${figure(auction.raids.price)}`;
  if (supply.is === "tight") {
    const last = supply.auctions[0]?.get(ingredient);
    const took = last && last.low > 1 ? `; last turn it took at least ${last.low}` : "";
    return `wins about ${Math.floor(100 * planned.chance)} times in 100, with sales of ${figure(revenue)} at stake${took}`;
  }
  if (bid === limits.minBid) return "is the lowest allowed";
  return supply.is === "unknown"
    ? "is a careful start, until an auction shows what is enough"
    : "is the lowest that is known to be safe";
}

/** For each ingredient, why that quantity and that bid. */
export function reasonsFor(bids: readonly Bid[], grounds: Grounds): Record<string, string> {
  const { demand, basket, corners, rival } = grounds;
  const orders = sumBy(demand.dishes, (dish) => dish.orders);
  const dishes = demand.needs.map(() => 0);
  for (const { uses } of demand.dishes) for (const i of uses) (dishes[i] as number)++;
  const lines = groupBy(bids, ({ ingredient }) => ingredient);

  const reasons = demand.needs.flatMap(({ ingredient, orders: needed, portion, revenue }, i) => {
    const [line, extra] = lines[ingredient] ?? [];
    if (!line) return [];
    const use = `It is in ${counted(dishes[i] as number, "dish", "dishes")}, and a turn takes ${(needed * portion).toFixed(1)} units on average.`;
    const inRush = ((needed * portion * basket.rush) / orders).toFixed(1);
    const asked = extra
      ? `${figure(line.quantity + extra.quantity)}: ${figure(line.quantity)} at ${line.bid}, and the other ${figure(extra.quantity)} at ${extra.bid}, since only a rush would miss those`
      : figure(line.quantity);
    const why = corners.some((corner) => corner.ingredient === ingredient)
      ? `We ask for ${figure(line.quantity)} at ${line.bid} to buy it all up, and leave restaurant ${rival} without.`
      : `A rush of ${counted(Math.ceil(basket.rush), "order")} would take ${inRush}, so with a margin we ask for ${asked}. A bid of ${line.bid} ${whyBid(line, basket.lines[i] as Line, revenue, grounds)}.`;
    return [[ingredient, `${use} ${why}`]];
  });
  return Object.fromEntries(reasons);
}
