import { z } from "zod";
import { TurnSummary } from "../../memory/tables/operating.ts";
import { BrigadeState, type Update } from "../state.ts";

/** How a turn ended: the figures of its summary that its own rows do not hold. */
export const Closing = TurnSummary.pick({
  balance: true,
  reputation: true,
  margin: true,
  unexplained: true,
  missed: true,
}).extend({
  turn: z.int(),
  hasAllOrders: z.boolean().describe("False if the server no longer showed who came"),
});
export type Closing = z.infer<typeof Closing>;

export const EvaluatorState = BrigadeState.extend({
  closings: z.array(Closing).optional().describe("Oldest first. After an outage there are several"),
  summary: TurnSummary.optional().describe("The latest turn's"),
});
export type EvaluatorState = z.infer<typeof EvaluatorState>;
export type EvaluatorUpdate = Update<EvaluatorState>;
