import { z } from "zod";
import { Bid, MenuItem } from "../game/tools.ts";

export const Estimate = z.object({ low: z.number(), mid: z.number(), high: z.number() });
/** An expected value and the range that should hold it nine times in ten. */
export type Estimate = z.infer<typeof Estimate>;

export const Plan = z.object({
  turn: z.int(),
  menu: z
    .array(z.object({ ...MenuItem.shape, expectedOrders: z.number().nonnegative() }))
    .describe("The dishes to list, each with its price"),
  bids: z.array(Bid).describe("The basket for the auction; `bid` is the price of one unit"),
  expected: z.object({ orders: Estimate, profit: Estimate }),
  demandCurve: z
    .array(z.object({ price: z.number(), orders: Estimate }))
    .describe("Our orders if the whole menu stood at each price; empty for a strategy that learns none"),
  explanation: z.array(z.string()).describe("The estimates behind the plan, in a few lines"),
  reasons: z
    .record(z.string(), z.string())
    .optional()
    .describe("For each ingredient in the basket, why that quantity and that bid"),
  menuLimits: z.string().optional().describe("The limits that the menu was chosen within, if there were any"),
});
export type Plan = z.infer<typeof Plan>;

const MAX_NUDGE = 0.05;
const factor = z
  .number()
  .min(1 - MAX_NUDGE)
  .max(1 + MAX_NUDGE);

/** The Evaluator's recommendation: factors on the next plan's prices and stock. */
export const Nudge = z.object({ price: factor, stock: factor });
export type Nudge = z.infer<typeof Nudge>;
export const NO_NUDGE: Nudge = { price: 1, stock: 1 };
