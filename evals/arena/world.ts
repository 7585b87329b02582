import { randomUniform } from "d3-random";
import { seededRandom } from "../../game/random.ts";
import { FITTED, fittedBase } from "./worlds/fitted.ts";
import { INVENTED, inventedBase } from "./worlds/invented.ts";
import type { Draws, Twist, World } from "./worlds/types.ts";

export type { Demand, PriceShape, World } from "./worlds/types.ts";

/** The same crowd in every turn, and no rival that shuts: for measuring something other than a strategy. */
export const STEADY_WORLD: World = {
  family: "steady",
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

function twisted(world: World, twist: Twist): World {
  return { ...world, ...twist, demand: { ...world.demand, ...twist.demand } };
}

/** The middle of the fitted families. */
export const DEFAULT_WORLD: World = twisted(STEADY_WORLD, {
  family: "default",
  demand: { swing: 0.3, priceScale: 980, breadth: 1, prestige: 0 },
  shutting: 0.08,
});

const TWISTS = { ...FITTED, ...INVENTED };
export type Family = keyof typeof TWISTS;

export const FAMILY_GROUPS = {
  fitted: Object.keys(FITTED) as Family[],
  invented: Object.keys(INVENTED) as Family[],
  all: Object.keys(TWISTS) as Family[],
};
export const FAMILIES = FAMILY_GROUPS.all;

function drawsFrom(...labels: readonly (string | number)[]): Draws {
  const random = seededRandom(...labels);
  const between = (low: number, high: number): number => randomUniform.source(random)(low, high)();
  return { random, between, scale: (low, high) => Math.exp(between(Math.log(low), Math.log(high))) };
}

export function drawWorld(family: Family, seed: number | string): World {
  const draws = drawsFrom(seed, "world", family);
  const base = twisted(STEADY_WORLD, (family in FITTED ? fittedBase : inventedBase)(draws));
  return { ...twisted(base, TWISTS[family](draws)), family };
}
