import type { Random } from "../../../game/random.ts";

export type PriceShape = "exponential" | "linear" | "power" | "logistic" | "budget" | "weak-power" | "flat";

/** One kind of customer. */
export interface Taste {
  /** In place of the demand's own. */
  readonly shape?: PriceShape;
  /** A factor on the price scale. */
  readonly purse?: number;
  /** Added to the demand's liking for prestige. */
  readonly prestige?: number;
  /** The dislike of a long cooking time. */
  readonly haste?: number;
}

export interface Demand {
  /** The mean number of customers in a turn, over all restaurants. */
  readonly crowd: number;
  /** The standard deviation of the crowd's logarithm from turn to turn. */
  readonly swing?: number;
  readonly shape: PriceShape;
  readonly priceScale: number;
  /** How far a restaurant's log pull falls for each 1,000 of its mean price, and of its lowest. */
  readonly meanPrice?: number;
  readonly lowestPrice?: number;
  /** A restaurant's pull grows as its number of dishes to this power. */
  readonly breadth: number;
  /** Dishes beyond about this many add no pull. */
  readonly saturation?: number;
  readonly prestige: number;
  readonly reputation: number;
  /** The pull of staying home, counted in free dishes. At 0, everyone eats out. */
  readonly home: number;
  /** Whether customers split into the four archetypes of the rules. */
  readonly archetypes: boolean;
  /** Otherwise, the kinds that they split into, in equal numbers. By default all are alike. */
  readonly tastes?: readonly Taste[];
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
  /** The chance that a rival shuts while customers are still coming. */
  readonly shutting?: number;
  /** Rivals play this share of their usual turns, with menus of at most so many dishes. */
  readonly smallRivals?: { readonly presence: number; readonly dishes: number };
}

export interface Draws {
  readonly random: Random;
  between(low: number, high: number): number;
  /** Uniform in the logarithm. */
  scale(low: number, high: number): number;
}

/** How a family's world departs from the others of its group. */
export type Twist = Partial<Omit<World, "demand">> & { readonly demand?: Partial<Demand> };
export type Families = Record<string, (draws: Draws) => Twist>;
