import { z } from "zod";
import { Reading } from "../../game/offers/reader.ts";
import { BrigadeState, type Update } from "../state.ts";

const Case = z.object({
  turn: z.int(),
  counterpartId: z.int(),
  counterpartName: z.string(),
  text: z.string(),
  isBroadcast: z.boolean(),
  reading: Reading,
});
/** A rival's message that has passed the screen and has no verdict yet. */
export type Case = z.infer<typeof Case>;

const Reply = z.object({
  turn: z.int(),
  counterpartId: z.int(),
  text: z.string(),
  verdict: z.enum(["accept", "counter", "refuse", "outreach", "decline", "trade_only"]),
  deal: z.int().optional(),
});
export type Reply = z.infer<typeof Reply>;

export const PrState = BrigadeState.extend({
  cases: z.array(Case).optional().describe("The messages that may call for an answer"),
  replies: z.array(Reply).optional().describe("What is about to be sent"),
});
export type PrState = z.infer<typeof PrState>;
export type PrUpdate = Update<PrState>;
