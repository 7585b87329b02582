import { attempt, camelCase, isNil, isPlainObject, mapKeys, omitBy } from "es-toolkit";
import { z } from "zod";
import { Side } from "./tools.ts";

// The server sends an id as a string in one reply and as a number in the next.
const id = z.union([z.string().min(1), z.number()]);
export const NumericId = id.transform(Number).pipe(z.int());
const TextId = id.transform(String);

/** What a text holds, if it is JSON. */
export function jsonIn(text: string): unknown {
  return attempt(() => JSON.parse(text))[1];
}

/** A row with each field also in camel case, as the real server spelt them. */
export function respelt(row: unknown): unknown {
  return isPlainObject(row)
    ? { ...mapKeys(row, (_, name) => camelCase(String(name))), ...omitBy(row, isNil) }
    : row;
}

/** A list, less the rows that make no sense. */
export function rowsOf<Row>(row: z.ZodType<Row>): z.ZodType<Row[]> {
  return z.array(z.unknown()).transform((rows) => rows.flatMap((each) => row.safeParse(each).data ?? []));
}

export const Recipe = z.object({
  name: z.string().min(1),
  preparationTimeMs: z.number().nonnegative(),
  ingredients: z.record(z.string(), z.int().positive()),
  prestige: z.number(),
});
export type Recipe = z.infer<typeof Recipe>;

export const Menu = z.object({ items: z.array(z.object({ name: z.string(), price: z.number() })) });

/** A plate is `cooking`, then `ready`. */
export const KitchenPlate = z.object({
  preparationId: TextId,
  dish: z.string(),
  status: z.string().toLowerCase().nullish(),
});

export const Restaurant = z.object({
  id: NumericId,
  name: z.string(),
  balance: z.number(),
  reputation: z.number(),
  isOpen: z.boolean(),
  inventory: z.record(z.string(), z.number()),
  kitchen: z.array(KitchenPlate),
  menu: Menu.nullish().transform((menu) => menu?.items ?? []),
});
export type Restaurant = z.infer<typeof Restaurant>;

export const Meal = z.object({
  id: TextId,
  customerId: TextId,
  restaurantId: NumericId.nullish(),
  /** Empty when the server left it out, like the customer's name. */
  request: z.string(),
  status: z.string().toLowerCase(),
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
  /** `COMPLETED` was filled. `INCOMPLETE` could not be paid for, and `CANCELLED` was replaced or could not be paid for. */
  status: z.string().toUpperCase(),
});
export type PastBid = z.infer<typeof PastBid>;

export const MarketEntry = z.object({
  id: NumericId,
  createdByRestaurantId: NumericId,
  side: Side,
  ingredient: ingredientName,
  quantity: z.number(),
  totalPrice: z.number(),
  /** `active`, `cancelled` or `closed`. */
  status: z.string().toLowerCase(),
});
export type MarketEntry = z.infer<typeof MarketEntry>;

export function isLive(entry: Pick<MarketEntry, "status">): boolean {
  return entry.status !== "cancelled" && entry.status !== "closed";
}
