import { z } from "zod";
import { Side } from "../../game/tools.ts";

const turnId = z.int();
const restaurantId = z.int();
const standing = { turnId, restaurantId, name: z.string(), balance: z.number(), reputation: z.number() };

export const SnapshotStage = z.enum(["opening", "service", "closing"]);
export type SnapshotStage = z.infer<typeof SnapshotStage>;

export const INTEL_TABLES = {
  intel_all_bids: z
    .object({
      turnId,
      position: z.int(),
      restaurantId,
      ingredient: z.string(),
      quantity: z.number(),
      priceForEach: z.number(),
      status: z.string(),
    })
    .describe("Everyone's bids"),
  intel_competitor_menus: z
    .object({ turnId, restaurantId, dish: z.string(), price: z.number() })
    .describe("Every menu as service began, ours included"),
  intel_competitor_meals: z
    .object({
      turnId,
      restaurantId,
      mealId: z.string(),
      clientId: z.string(),
      orderText: z.string(),
      dish: z.string().nullable().describe("The dish ordered, where the rules can read it"),
      status: z.string(),
    })
    .describe("Everyone's orders, where the server shows them"),
  intel_restaurant_snapshots: z
    .object({
      ...standing,
      stage: SnapshotStage,
      isOpen: z.boolean(),
      menuSize: z.int(),
      mealsRead: z.boolean().describe("On a `service` row: its orders are in intel_competitor_meals"),
    })
    .describe("Every restaurant as the turn opened, as service began and as it closed"),
  intel_rankings: z.object({ ...standing, rank: z.int() }).describe("The standings after each turn"),
  intel_price_benchmarks: z
    .object({
      turnId,
      kind: z.enum(["dish", "ingredient"]),
      name: z.string(),
      low: z.number(),
      mean: z.number(),
      high: z.number(),
      restaurants: z.int(),
    })
    .describe("The menu price of each dish and the filled bids for each ingredient"),
  intel_market_entries: z
    .object({
      entryId: z.int(),
      turnId: turnId.describe("When we last read it"),
      restaurantId,
      side: Side,
      ingredient: z.string(),
      quantity: z.number(),
      totalPrice: z.number(),
      status: z.string(),
    })
    .describe("The market's entries"),
};
