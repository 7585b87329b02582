import { z } from "zod";
import { BrigadeState } from "../../memory/state.ts";

export const MagazziniState = BrigadeState.extend({
  visit: z
    .object({ causes: z.array(z.string()), stockMoves: z.int() })
    .optional()
    .describe("Why we are at the market, and how often it had moved this turn's stock before"),
});
export type MagazziniState = z.infer<typeof MagazziniState>;
export type MagazziniUpdate = Partial<MagazziniState>;
