import { inverse, Matrix } from "ml-matrix";
import type { Gaussian } from "./gaussian.ts";
import { AT, type Effect, KNOTS, type PriceSeen, SHARED_SIZE } from "./model.ts";

/** A mean and a standard deviation. */
type Guess = readonly [number, number];

interface PriceResponse {
  /** The price over which pull falls by a factor of e, and the deviation of its log. */
  readonly scale: Guess;
  /** The power of price that the rate of fall grows with. */
  readonly bend: Guess;
  /** How far one range of prices strays from that. */
  readonly roughness: number;
}

/** A kind of world, and what we believe of it before any turn. */
export interface Kind {
  readonly chance: number;
  readonly priceSeen: PriceSeen;
  readonly prior: Gaussian;
}

/** The most likely values of the main effects. */
export interface Centres {
  readonly crowd: number;
  readonly priceScale: number;
  readonly breadth: number;
  readonly prestige: number;
  readonly reputation: number;
  readonly paidShare: number;
}

/** From fits to the 41 recorded turns of the real game. */
const RECORDED: Centres = {
  crowd: 210,
  priceScale: 1050,
  breadth: 0.97,
  prestige: 0,
  reputation: 0,
  paidShare: 0.6,
};

/** The rules name effects that the recordings do not show, and the next event may have them. */
const ANYTHING: Record<Effect, Guess> = {
  crowd: [Math.log(210), 1.3],
  // Its spread is learned, and set before each turn.
  surge: [0, 1],
  home: [0, 1.8],
  breadth: [0.8, 0.35],
  prestige: [0.25, 0.45],
  bargain: [0.05, 0.15],
  reputation: [0.3, 0.65],
  keenness: [1, 0.25],
  ours: [0, 0.15],
  paid: [-0.5, 1],
};

function priorOf(effects: Record<Effect, Guess>, { scale, bend, roughness }: PriceResponse): Gaussian {
  const position = KNOTS.map((knot) => Math.log((knot + 60) / 330));
  const covariance = position.map((a, i) =>
    position.map(
      (b, j) => scale[1] ** 2 + bend[1] ** 2 * a * b + roughness ** 2 * Math.exp(-Math.abs(i - j) / 2),
    ),
  );
  const slopes = inverse(new Matrix(covariance));
  const guesses = (Object.keys(AT) as Effect[]).map((name) => effects[name]);
  return {
    mean: [...guesses.map(([mean]) => mean), ...position.map((at) => bend[0] * at - Math.log(scale[0]))],
    precision: Matrix.diag(
      guesses.map(([, spread]) => spread ** -2),
      SHARED_SIZE,
      SHARED_SIZE,
    ).setSubMatrix(Matrix.add(slopes, slopes.transpose()).div(2), guesses.length, guesses.length),
  };
}

/** Any smooth response to price. It tends to level off, since those who are left at a high price mind it least. */
export const WIDE_KIND: Kind = {
  chance: 0.2,
  priceSeen: "each",
  prior: priorOf(ANYTHING, { scale: [450, 1], bend: [-0.35, 0.5], roughness: 0.25 }),
};

export function kindsAround(centres: Centres): Kind[] {
  const byDish: Record<Effect, Guess> = {
    ...ANYTHING,
    crowd: [Math.log(centres.crowd), 0.6],
    home: [-0.5, 1.8],
    breadth: [centres.breadth, 0.13],
    prestige: [centres.prestige, 0.12],
    bargain: [0, 0.04],
    reputation: [centres.reputation, 0.3],
    keenness: [1, 0.15],
    ours: [0, 0.07],
    paid: [Math.log(centres.paidShare), 1],
  };
  const byMenu = { ...byDish, breadth: [centres.breadth - 0.07, 0.15], keenness: [0, 0.3] } as const;
  const aboutEqual = {
    ...byMenu,
    crowd: [Math.log(50), 0.7],
    breadth: [0.15, 0.2],
    keenness: [0.3, 0.5],
  } as const;
  const decay: PriceResponse = { scale: [centres.priceScale, 0.45], bend: [0, 0.15], roughness: 0.12 };
  const levelsOff: PriceResponse = {
    scale: [1.6 * centres.priceScale, 0.8],
    bend: [-0.8, 0.4],
    roughness: 0.7,
  };
  const cutsOff: PriceResponse = { scale: [600, 1], bend: [0.9, 0.5], roughness: 0.8 };
  return [
    // A customer picks one dish among all that are listed. In the second kind, some or all ignore its price.
    { chance: 0.2, priceSeen: "each", prior: priorOf(byDish, decay) },
    { chance: 0.24, priceSeen: "each", prior: priorOf(byDish, levelsOff) },
    // A customer picks a restaurant first.
    { chance: 0.1, priceSeen: "mean", prior: priorOf(byMenu, decay) },
    { chance: 0.08, priceSeen: "lowest", prior: priorOf(byMenu, decay) },
    // As on the event's first afternoon: a small crowd, shared about equally.
    { chance: 0.08, priceSeen: "mean", prior: priorOf(aboutEqual, { ...decay, scale: [1500, 0.9] }) },
    WIDE_KIND,
    // Customers have budgets.
    { chance: 0.1, priceSeen: "each", prior: priorOf(ANYTHING, cutsOff) },
  ];
}

export const KINDS = kindsAround(RECORDED);
