import { randomUniform } from "d3-random";
import { type Random, seededRandom } from "../../game/random.ts";
import { pick } from "./draw.ts";

export type PriceShape = "exponential" | "linear" | "power" | "logistic";

export interface Demand {
  /** The mean number of customers in a turn, over all restaurants. */
  readonly crowd: number;
  readonly shape: PriceShape;
  readonly priceScale: number;
  /** A restaurant's pull grows as its number of dishes to this power. */
  readonly breadth: number;
  readonly prestige: number;
  readonly reputation: number;
  /** The pull of staying home, counted in free dishes. At 0, everyone eats out. */
  readonly home: number;
  /** Whether customers split into the four archetypes of the rules. */
  readonly archetypes: boolean;
}

export interface Traders {
  /** Offers to sell, for each seat and turn. */
  readonly offers: number;
  /** BUY entries in a turn. */
  readonly needs: number;
  /** The share of offers that are broken promises or traps. */
  readonly dishonesty: number;
}

export interface World {
  readonly family: string;
  readonly demand: Demand;
  /** Demand after this many turns. */
  readonly change: { readonly afterTurns: number; readonly demand: Demand } | null;
  /** Units at auction in a turn, over all ingredients; null for no limit. Rivals ask for about 7,000. */
  readonly supply: number | null;
  readonly hidesRivalMeals: boolean;
  readonly traders: Traders;
}

/** The best fit to the recordings. */
export const DEFAULT_WORLD: World = {
  family: "default",
  demand: {
    crowd: 245,
    shape: "exponential",
    priceScale: 650,
    breadth: 0.95,
    prestige: 0.15,
    reputation: 0,
    home: 0,
    archetypes: false,
  },
  change: null,
  supply: null,
  hidesRivalMeals: false,
  traders: { offers: 0, needs: 0, dishonesty: 0 },
};

interface Draws {
  readonly random: Random;
  between(low: number, high: number): number;
  /** Uniform in the logarithm. */
  scale(low: number, high: number): number;
}
type Twist = Partial<Omit<World, "demand">> & { readonly demand?: Partial<Demand> };

const anyDemand = ({ random, between, scale }: Draws): Demand => ({
  crowd: scale(80, 600),
  shape: pick(["exponential", "linear", "power", "logistic"], random()),
  priceScale: scale(100, 3000),
  breadth: between(0.3, 1.1),
  prestige: between(0, 1.5),
  reputation: between(0, 1.5),
  home: random() < 0.5 ? 0 : scale(50, 600),
  archetypes: random() < 0.5,
});
const shaped =
  (shape: PriceShape) =>
  ({ scale }: Draws): Twist => ({ demand: { shape, priceScale: scale(200, 1200) } });
const scarce = ({ between }: Draws): Twist => ({ supply: Math.round(between(2500, 6000)) });

/** Each family is a world near the recordings, with one thing changed. */
const TWISTS = {
  recorded: () => ({}),
  thrifty: ({ scale }) => ({ demand: { priceScale: scale(100, 300) } }),
  lavish: ({ scale }) => ({ demand: { priceScale: scale(1200, 3000) } }),
  "weak-breadth": ({ between }) => ({ demand: { breadth: between(0, 0.5) } }),
  "strong-breadth": ({ between }) => ({ demand: { breadth: between(1.05, 1.3) } }),
  prestige: ({ between }) => ({ demand: { prestige: between(1, 2.5) } }),
  reputation: ({ between }) => ({ demand: { reputation: between(1, 2.5) } }),
  linear: shaped("linear"),
  power: shaped("power"),
  logistic: shaped("logistic"),
  "stay-home": ({ scale }) => ({ demand: { home: scale(100, 1000) } }),
  archetypes: () => ({ demand: { archetypes: true } }),
  "small-crowd": ({ scale }) => ({ demand: { crowd: scale(25, 90) } }),
  "large-crowd": ({ scale }) => ({ demand: { crowd: scale(600, 2450) } }),
  scarce,
  "hidden-meals": () => ({ hidesRivalMeals: true }),
  change: (draws) => ({
    change: { afterTurns: Math.round(draws.between(4, 7)), demand: anyDemand(draws) },
  }),
  traders: (draws) => ({ ...scarce(draws), traders: { offers: 8, needs: 6, dishonesty: 0 } }),
  swindlers: (draws) => ({ ...scarce(draws), traders: { offers: 8, needs: 6, dishonesty: 0.5 } }),
  wild: (draws) => ({ demand: anyDemand(draws), hidesRivalMeals: draws.random() < 0.3 }),
} satisfies Record<string, (draws: Draws) => Twist>;

export type Family = keyof typeof TWISTS;
export const FAMILIES = Object.keys(TWISTS) as Family[];

export function drawWorld(family: Family, seed: number | string): World {
  const random = seededRandom(seed, "world", family);
  const between = (low: number, high: number): number => randomUniform.source(random)(low, high)();
  const scale = (low: number, high: number): number => Math.exp(between(Math.log(low), Math.log(high)));
  const demand: Demand = {
    ...DEFAULT_WORLD.demand,
    crowd: between(200, 290),
    priceScale: scale(350, 1200),
    breadth: between(0.9, 1),
    prestige: between(0, 0.4),
  };
  const twist: Twist = TWISTS[family]({ random, between, scale });
  return { ...DEFAULT_WORLD, ...twist, family, demand: { ...demand, ...twist.demand } };
}
