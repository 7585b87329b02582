import { z } from "zod";
import { Side } from "./tools.ts";

// The server sends an id as a string in one reply and as a number in the next.
const id = z.union([z.string().min(1), z.number()]);
export const NumericId = id.transform(Number).pipe(z.int());
const TextId = id.transform(String);

export const Recipe = z.object({
  name: z.string().min(1),
  preparationTimeMs: z.number().nonnegative(),
  ingredients: z.record(z.string(), z.int().positive()),
  prestige: z.number(),
});
export type Recipe = z.infer<typeof Recipe>;

export const Menu = z.object({ items: z.array(z.object({ name: z.string(), price: z.number() })) });

export const Restaurant = z.object({
  id: NumericId,
  name: z.string(),
  balance: z.number(),
  reputation: z.number(),
  isOpen: z.boolean(),
  inventory: z.record(z.string(), z.number()),
  kitchen: z.array(z.object({ preparationId: TextId, dish: z.string(), status: z.string().nullish() })),
  menu: Menu.nullish().transform((menu) => menu?.items ?? []),
});
export type Restaurant = z.infer<typeof Restaurant>;

export const Meal = z.object({
  id: TextId,
  customerId: TextId,
  restaurantId: NumericId.nullish(),
  request: z.string(),
  status: z.string(),
  startTime: z.union([z.string(), z.number()]).nullish(),
  /** The recipe's position in `/recipes`, plus one. */
  servedDishId: NumericId.nullish(),
  customer: z.object({ name: z.string() }),
});
export type Meal = z.infer<typeof Meal>;

export function isWaiting(meal: Pick<Meal, "status">): boolean {
  return meal.status !== "served" && meal.status !== "cancelled";
}

const ingredientName = z.object({ name: z.string() }).transform(({ name }) => name);

export const PastBid = z.object({
  restaurantId: NumericId,
  ingredient: ingredientName,
  quantity: z.number(),
  priceForEach: z.number(),
  /** `CANCELLED` marks a replaced or unfunded bid, and is no evidence of scarcity. */
  status: z.string(),
});
export type PastBid = z.infer<typeof PastBid>;

export const MarketEntry = z.object({
  id: NumericId,
  createdByRestaurantId: NumericId,
  side: Side,
  ingredient: ingredientName,
  quantity: z.number(),
  totalPrice: z.number(),
  status: z.string(),
});
export type MarketEntry = z.infer<typeof MarketEntry>;

export function isLive(entry: Pick<MarketEntry, "status">): boolean {
  return entry.status !== "cancelled" && entry.status !== "closed";
}
