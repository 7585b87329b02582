import { meanBy, sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { RestaurantTurn, TurnRecord } from "../../strategy.ts";
import { chanceOfBlank, type Earner } from "./earners.ts";
import type { Vector } from "./gaussian.ts";
import { createModel, type PriceSeen, SHARED_SIZE } from "./model.ts";
import { type NamedBand, priceBandsOf } from "./price-bands.ts";
import type { Reading } from "./swing.ts";

/** A negative binomial count. */
export interface Count {
  readonly restaurantId: number;
  /** All its orders, those of one price band, or its revenue in dishes of its mean price. */
  readonly of: "orders" | "band" | "revenue";
  readonly seen: number;
  /** The smaller, the further the count may stray beyond chance. */
  readonly dispersion: number;
  /** The chance of a zero that says nothing about demand. */
  readonly zeroInflation: number;
  /** The coordinate, if any, that is added to the effect `paid` for this count alone. */
  readonly offset?: number;
}

/** What a turn showed, and the log of what a guess would have expected of each count. */
export interface Evidence {
  readonly counts: readonly Count[];
  predict(vector: Vector, priceSeen: PriceSeen): number[];
}

export const TRUST = {
  ours: { dispersion: 80, zeroInflation: 0 },
  rival: { dispersion: 40, zeroInflation: 0.02 },
  closedEarly: { dispersion: 4, zeroInflation: 0.05 },
  // The real champion took 1,719, 503 and 18,590 in three turns with much the same menu.
  revenue: { dispersion: 4 },
  band: { dispersion: 60, zeroInflation: 0 },
};
/** The share of the crowd assumed to have come before a restaurant closed. */
const EARLY_SHARE = 0.6;

/** In logs: the most that a rival's takings can be of its orders' worth, and how sharply that ceiling sets in. */
const PAID = { ceiling: 0.2, sharpness: 4 };

/**
 * No kitchen is paid for more than it is asked for, though trades and the model's own error leave some room.
 * Without that ceiling, a cheap rival's takings would be put down to its kitchen, and never to its prices.
 */
function logPaidShare(coordinate: number): number {
  return PAID.ceiling - Math.log1p(Math.exp(-PAID.sharpness * coordinate)) / PAID.sharpness;
}

export function exposureOf({ wasOpen, stayedOpen, menu }: RestaurantTurn): number {
  if (!wasOpen || menu.length === 0) return 0;
  return stayedOpen ? 1 : EARLY_SHARE;
}

function ordersByBand(bands: readonly NamedBand[], { orders }: RestaurantTurn): number[] {
  if (!orders || bands.length < 2) return [];
  const ordered = new Map<string | null, number>();
  for (const { dish } of orders) ordered.set(dish, (ordered.get(dish) ?? 0) + 1);
  const counts = bands.map(({ names }) => sumBy(names, (name) => ordered.get(name) ?? 0));
  return sum(counts) > 0 ? counts : [];
}

function totalOf(
  restaurant: RestaurantTurn,
  isOurs: boolean,
  unit: number,
  earners: readonly Earner[],
): Count | undefined {
  const { id: restaurantId, orders, revenue, stayedOpen } = restaurant;
  if (orders) {
    const trust = stayedOpen ? TRUST[isOurs ? "ours" : "rival"] : TRUST.closedEarly;
    return { restaurantId, of: "orders", seen: orders.length, ...trust };
  }
  const slot = earners.findIndex(({ id }) => id === restaurantId);
  const earner = earners[slot];
  if (revenue === null || !earner) return undefined;
  const seen = Math.max(0, revenue) / unit;
  return {
    restaurantId,
    of: "revenue",
    seen,
    ...TRUST.revenue,
    zeroInflation: chanceOfBlank(earner),
    offset: SHARED_SIZE + slot,
  };
}

export function evidenceOf(record: TurnRecord, catalog: Catalog, earners: readonly Earner[]): Evidence {
  const open = record.restaurants
    .filter((restaurant) => exposureOf(restaurant) > 0)
    .map((restaurant) => {
      const { id, menu, reputation } = restaurant;
      const bands = priceBandsOf(menu, catalog);
      const isOurs = id === record.ourId;
      const unit = meanBy(menu, ({ price }) => Math.max(1, price));
      const total = totalOf(restaurant, isOurs, unit, earners);
      const byBand = ordersByBand(bands, restaurant);
      const exposure = exposureOf(restaurant);
      return { id, reputation, exposure, bands, isOurs, unit, total, byBand, placed: sum(byBand) };
    });

  const counts = open.flatMap(({ id, total, byBand }): Count[] => [
    ...(total ? [total] : []),
    ...byBand.map((seen): Count => ({ restaurantId: id, of: "band", seen, ...TRUST.band })),
  ]);

  function predict(vector: Vector, priceSeen: PriceSeen): number[] {
    const model = createModel(vector, priceSeen);
    const draws = open.map((seat) => {
      const draw = model.draw(seat.bands, seat.reputation);
      return {
        seat,
        draw,
        pull: draw.pull * seat.exposure * (seat.isOurs ? Math.exp(model.effect("ours")) : 1),
      };
    });
    const perPull = model.crowd / (model.home + sumBy(draws, ({ pull }) => pull));
    const logMeans: number[] = [];
    for (const { seat, draw, pull } of draws) {
      if (seat.total?.offset !== undefined) {
        const paid = logPaidShare(model.effect("paid") + (vector[seat.total.offset] as number));
        logMeans.push(Math.log((pull * perPull * draw.meanPrice) / seat.unit) + paid);
      } else if (seat.total) logMeans.push(Math.log(pull * perPull));
      if (seat.placed > 0) for (const share of draw.shares) logMeans.push(Math.log(share * seat.placed));
    }
    return logMeans;
  }
  return { counts, predict };
}

/** Revenue is a poor measure of a crowd, since stock runs out. It counts only when the orders seen are fewer than this. */
const FEW_ORDERS = 6;

/** The turn's crowd against what a guess expects. Null if nothing shows it. */
export function readCrowd(
  { counts, predict }: Evidence,
  vector: Vector,
  priceSeen: PriceSeen,
): Reading | null {
  const logMeans = predict(vector, priceSeen);
  const rows = counts.map((count, row) => {
    const mean = Math.exp(logMeans[row] as number);
    const size = (mean + count.seen) / 2;
    const zero = (1 - count.zeroInflation) * (1 + mean / count.dispersion) ** -count.dispersion;
    const isHonest = count.seen > 0 || count.zeroInflation === 0 ? 1 : zero / (zero + count.zeroInflation);
    return { ...count, mean, size, weight: (isHonest * count.dispersion) / (count.dispersion + size) };
  });
  const orders = rows.filter(({ of }) => of === "orders");
  const used =
    sumBy(orders, ({ size }) => size) < FEW_ORDERS ? rows.filter(({ of }) => of !== "band") : orders;
  const total = (field: "seen" | "mean" | "size"): number => sumBy(used, (row) => row.weight * row[field]);
  const logCrowd = Math.log((total("seen") + 0.5) / (total("mean") + 0.5));
  return total("size") > 0 ? { logCrowd, variance: 1 / total("size") } : null;
}
