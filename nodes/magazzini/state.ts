import { z } from "zod";
import { BrigadeState, type Update } from "../state.ts";

export const MagazziniState = BrigadeState.extend({
  isApproved: z.boolean().optional().describe("Whether a person has said yes to the basket"),
  isCounted: z.boolean().optional().describe("Whether `stock` has just been counted"),
  visit: z
    .object({ causes: z.array(z.string()), stockMoves: z.int() })
    .optional()
    .describe("Why we are at the market, and how often it had moved this turn's stock before"),
});
export type MagazziniState = z.infer<typeof MagazziniState>;
export type MagazziniUpdate = Update<MagazziniState>;
