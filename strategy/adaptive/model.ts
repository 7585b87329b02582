import { range } from "es-toolkit";
import { inverse, Matrix } from "ml-matrix";
import type { Gaussian, Vector } from "./gaussian.ts";
import type { Shelf } from "./shelves.ts";

/** The prior's mean and standard deviation for each effect, in the order that a vector holds them. */
const EFFECTS = {
  /** Log of the customers in a turn. */
  crowd: [Math.log(210), 0.6],
  /** Log of the pull of staying at home; a usual field of rivals pulls about 15. */
  home: [0, 1.8],
  /** A menu's pull grows with this power of its length. */
  breadth: [0.85, 0.3],
  /** Log pull for each standard deviation of prestige. */
  prestige: [0.1, 0.3],
  /** How far prestige excuses a price. */
  bargain: [0.05, 0.15],
  reputation: [0.25, 0.6],
  /** 1 if a dish is chosen within a menu as keenly as between menus. */
  keenness: [1, 0.2],
  /** What the other effects miss about our own restaurant. */
  ours: [0, 0.15],
  /** Log of the share of their orders that rivals are paid for. */
  paid: [-0.5, 1],
} as const;
type Effect = keyof typeof EFFECTS;
const NAMES = Object.keys(EFFECTS) as Effect[];
export const AT = Object.fromEntries(NAMES.map((name, i) => [name, i])) as Record<Effect, number>;

/**
 * Pull falls with price at a rate of its own from each of these prices to the next. So one family
 * holds exponential decay, power laws and a budget's cliff.
 */
const KNOTS = [0, 70, 140, 230, 340, 470, 620, 800];
/** Where a vector holds the logs of those rates. */
export const SLOPES = range(NAMES.length, NAMES.length + KNOTS.length);
/** Each rival's own share of paid orders follows these coordinates. */
export const SHARED_SIZE = NAMES.length + KNOTS.length;
export const RIVAL_SPREAD = 0.6;

const USUAL = { price: 200, dishes: 50, scale: 650 };

/** `bend` is the power of price that the rate of fall grows with, and `roughness` how far it strays from that. */
function createPrior(bend: number, roughness: number): Gaussian {
  const position = KNOTS.map((knot) => Math.log((knot + 60) / 330));
  // An unknown scale (a factor of 3 is one deviation), an unknown bend, and local roughness.
  const covariance = position.map((a, i) =>
    position.map((b, j) => 1.05 ** 2 + 0.5 ** 2 * a * b + roughness ** 2 * Math.exp(-Math.abs(i - j) / 2)),
  );
  const slopes = inverse(new Matrix(covariance));
  const effects = Object.values(EFFECTS);
  return {
    mean: [...effects.map(([mean]) => mean), ...position.map((at) => bend * at - Math.log(USUAL.scale))],
    precision: Matrix.diag(
      effects.map(([, spread]) => spread ** -2),
      SHARED_SIZE,
      SHARED_SIZE,
    ).setSubMatrix(Matrix.add(slopes, slopes.transpose()).div(2), NAMES.length, NAMES.length),
  };
}

/** The kinds of response to price: a smooth decay, and budgets that cut off at some price. */
export const SHAPES = [
  { prior: createPrior(0, 0.2), chance: 0.8 },
  { prior: createPrior(0.9, 0.8), chance: 0.2 },
] as const;

/** What one menu draws. */
export interface Draw {
  readonly pull: number;
  /** The share of its orders that goes to each shelf. */
  readonly shares: readonly number[];
  readonly meanPrice: number;
}

/** One guess at how customers choose. */
export interface Model {
  effect(name: Effect): number;
  /** How far log pull has fallen at this price. */
  fall(price: number): number;
  draw(shelves: readonly Shelf[], reputation: number): Draw;
  /** The orders for each unit of pull, when all open menus together pull `total`. */
  ordersPerPull(total: number): number;
}

export function createModel(vector: Vector): Model {
  const effect = (name: Effect): number => vector[AT[name]] as number;
  const rates = SLOPES.map((i) => Math.exp(vector[i] as number));
  const [prestige, bargain, keenness] = [effect("prestige"), effect("bargain"), effect("keenness")];
  const [crowd, home] = [Math.exp(effect("crowd")), Math.exp(effect("home"))];

  const fall = (price: number): number => {
    let total = 0;
    for (let k = 0; k < KNOTS.length && price > (KNOTS[k] as number); k++) {
      total += (rates[k] as number) * (Math.min(price, KNOTS[k + 1] ?? price) - (KNOTS[k] as number));
    }
    return total;
  };
  const usualFall = fall(USUAL.price);

  function draw(shelves: readonly Shelf[], reputation: number): Draw {
    let [dishes, pull, chosen, takings] = [0, 0, 0, 0];
    const weights = shelves.map(({ count, price, grade }) => {
      const appeal = prestige * grade + usualFall - fall(price * Math.exp(-bargain * grade));
      // Bounded, so that a wild guess cannot overflow.
      const bounded = Math.max(-30, Math.min(30, appeal));
      const weight = count * Math.exp(keenness * bounded);
      dishes += count;
      pull += count * Math.exp(bounded);
      chosen += weight;
      takings += weight * price;
      return weight;
    });
    const breadth = (dishes / USUAL.dishes) ** effect("breadth");
    const standing = ((Math.max(0, reputation) + 25) / 125) ** effect("reputation");
    return {
      pull: (pull / dishes) * breadth * standing,
      shares: weights.map((weight) => weight / chosen),
      meanPrice: takings / chosen,
    };
  }

  // Scaled so that `crowd` is those who come out for a usual field, which the data pins down.
  const ordersPerPull = (total: number): number => (crowd * (1 + home / 15)) / (total + home);
  return { effect, fall, draw, ordersPerPull };
}
