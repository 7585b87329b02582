import { uniq } from "es-toolkit";
import { z } from "zod";
import { CEILINGS, FLOORS, type Limits, splitLimits } from "./limits.ts";
import { printable } from "./text.ts";

/** Limits as they are stored and recorded. */
export const SomeLimits: z.ZodType<Partial<Limits>> = z
  .object({
    ...Object.fromEntries([...FLOORS, ...CEILINGS].map((name) => [name, z.number()])),
    dishCaps: z.record(z.string(), z.number()),
    isBiddingPaused: z.boolean(),
    bannedIngredients: z.array(z.string()),
    bannedDishes: z.array(z.string()),
    blockedRivals: z.array(z.int()),
  })
  .partial();

/** What a person has told the player, with `opuscoli set`. */
export const StandingOrders = z.object({
  limits: SomeLimits,
  strategy: z
    .string()
    .optional()
    .describe("A built-in strategy's name or a module's path, in place of STRATEGY"),
});
export type StandingOrders = z.infer<typeof StandingOrders>;
export const NO_ORDERS: StandingOrders = { limits: {} };

const PHRASES: Record<keyof Limits, (value: string, one: Partial<Limits>) => string> = {
  minPrice: (value) => `prices of at least ${value}`,
  maxPrice: (value) => `prices of at most ${value}`,
  priceStep: (value) => `prices in steps of ${value}`,
  dishCaps(_, { dishCaps = {} }) {
    const [dishes, caps] = [Object.keys(dishCaps), Object.values(dishCaps)];
    const range = uniq([Math.min(...caps), Math.max(...caps)]).join(" to ");
    return `a cap of ${range} on the price of ${dishes.length === 1 ? dishes[0] : `each of ${dishes.length} dishes`}`;
  },
  minDishes: (value) => `a menu of at least ${value} dishes`,
  maxDishes: (value) => `a menu of at most ${value} dishes`,
  minBid: (value) => `bids of at least ${value}`,
  maxBid: (value) => `bids of at most ${value}`,
  bidStep: (value) => `bids in steps of ${value}`,
  quantityStep: (value) => `ingredients in lots of ${value}`,
  minQuantity: (value) => `at least ${value} units of each ingredient bought`,
  maxQuantity: (value) => `at most ${value} units of an ingredient`,
  minLines: (value) => `a basket of at least ${value} ingredients`,
  maxLines: (value) => `a basket of at most ${value} ingredients`,
  maxLinesEach: () => "one bid for each ingredient",
  minUnits: (value) => `a basket of at least ${value} units`,
  maxUnits: (value) => `a basket of at most ${value} units`,
  minSpend: (value) => `a basket that costs at least ${value}`,
  maxSpend: (value) => `a basket that costs at most ${value}`,
  reserve: (value) => `a cash reserve of ${value}`,
  isBiddingPaused: () => "no bidding",
  bannedIngredients: (value) => `no ${value}`,
  bannedDishes: (value) => `no ${value} on the menu`,
  blockedRivals: (value) => `no dealings with restaurant ${value}`,
};

/** A phrase for each limit, such as "prices of at most 300". */
export function describeLimits(limits: Partial<Limits>): string[] {
  return splitLimits(limits).flatMap((one) =>
    Object.entries(one).map(([name, value]) => printable(PHRASES[name as keyof Limits](String(value), one))),
  );
}

export function describeOrders({ limits, strategy }: StandingOrders): string[] {
  return [...describeLimits(limits), ...(strategy ? [printable(`the strategy ${strategy}`)] : [])];
}
