import { range } from "es-toolkit";
import type { Vector } from "./gaussian.ts";
import type { PriceBand } from "./price-bands.ts";

/** Where a vector holds each effect. A menu's pull is its weight in the customers' choice. */
export const AT = {
  /** Log of the customers in a usual turn. */
  crowd: 0,
  /** How far the log of one turn's crowd is from that. */
  surge: 1,
  /** Log of the pull of staying at home; a usual field of rivals pulls about 15. */
  home: 2,
  /** A menu's pull grows with this power of its length. */
  breadth: 3,
  /** Log pull for each standard deviation of prestige. */
  prestige: 4,
  /** How far prestige excuses a price. */
  bargain: 5,
  reputation: 6,
  /** 1 if a dish is chosen within a menu as keenly as between menus, and 0 if it is chosen by chance. */
  keenness: 7,
  /** What the other effects miss about our own restaurant. */
  ours: 8,
  /** About the log of the share of their orders that rivals are paid for. It has a ceiling. */
  paid: 9,
} as const;
export type Effect = keyof typeof AT;
const EFFECTS = Object.keys(AT).length;

/**
 * Pull falls with price at a rate of its own from each of these prices to the next. So one family
 * holds exponential decay, power laws and a budget's cliff.
 */
export const KNOTS = [0, 70, 140, 230, 340, 470, 620, 800];
/** Each rival's own share of paid orders follows this many coordinates. */
export const SHARED_SIZE = EFFECTS + KNOTS.length;
/** Where a vector holds the logs of the rates. */
export const SLOPES = range(EFFECTS, SHARED_SIZE);

const USUAL = { price: 200, dishes: 50, field: 15 };

/** The price that a customer goes by in choosing a restaurant. */
export type PriceSeen = "each" | "mean" | "lowest";

/** What one menu draws. */
export interface Draw {
  readonly pull: number;
  /** The share of its orders that goes to each price band. */
  readonly shares: readonly number[];
  readonly meanPrice: number;
}

/** One guess at how customers choose. */
export interface Model {
  readonly priceSeen: PriceSeen;
  effect(name: Effect): number;
  /** How far log pull has fallen at this price. */
  fall(price: number): number;
  draw(bands: readonly PriceBand[], reputation: number): Draw;
  /** Everyone who chooses, those who stay at home included. */
  readonly crowd: number;
  readonly home: number;
}

/** Bounded, so that a wild guess cannot overflow. */
const bounded = (appeal: number): number => Math.max(-30, Math.min(30, appeal));

export function createModel(vector: Vector, priceSeen: PriceSeen): Model {
  const effect = (name: Effect): number => vector[AT[name]] as number;
  const rates = SLOPES.map((i) => Math.exp(vector[i] as number));
  const [prestige, bargain, keenness] = [effect("prestige"), effect("bargain"), effect("keenness")];
  const [breadth, standing, home] = [effect("breadth"), effect("reputation"), Math.exp(effect("home"))];

  const fall = (price: number): number => {
    let total = 0;
    for (let k = 0; k < KNOTS.length && price > (KNOTS[k] as number); k++) {
      const end = k + 1 < KNOTS.length ? Math.min(price, KNOTS[k + 1] as number) : price;
      total += (rates[k] as number) * (end - (KNOTS[k] as number));
    }
    return total;
  };
  const usualFall = fall(USUAL.price);
  const appealOf = (price: number, grade: number): number =>
    bounded(prestige * grade + usualFall - fall(price * Math.exp(-bargain * grade)));

  // Every plan and every fit spends most of its time here.
  function draw(bands: readonly PriceBand[], reputation: number): Draw {
    let dishes = 0;
    let pulls = 0;
    let prices = 0;
    let grades = 0;
    let lowest = Infinity;
    let chosen = 0;
    let takings = 0;
    const shares: number[] = [];
    for (const { count, price, grade } of bands) {
      const appeal = appealOf(price, grade);
      const weight = count * Math.exp(keenness * appeal);
      dishes += count;
      pulls += count * Math.exp(appeal);
      prices += count * price;
      grades += count * grade;
      lowest = Math.min(lowest, price);
      chosen += weight;
      takings += weight * price;
      shares.push(weight);
    }
    for (let i = 0; i < shares.length; i++) (shares[i] as number) /= chosen;
    const each =
      priceSeen === "each"
        ? pulls / dishes
        : Math.exp(appealOf(priceSeen === "mean" ? prices / dishes : lowest, grades / dishes));
    const size = breadth * Math.log(dishes / USUAL.dishes);
    const name = standing * Math.log((Math.max(0, reputation) + 25) / 125);
    return { pull: each * Math.exp(size + name), shares, meanPrice: takings / chosen };
  }

  // Scaled so that the effect is of those who come out for a usual field, which the data pins down.
  const crowd = Math.exp(effect("crowd") + effect("surge")) * (1 + home / USUAL.field);
  return { priceSeen, effect, fall, draw, crowd, home };
}
