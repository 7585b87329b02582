import { z } from "zod";
import { BrigadeState } from "../../memory/state.ts";
import { TurnSummary } from "../../memory/tables/operating.ts";

export const EvaluatorState = BrigadeState.extend({
  closing: z.object({ turn: z.int(), balance: z.number(), reputation: z.number() }).optional(),
  summary: TurnSummary.optional(),
});
export type EvaluatorState = z.infer<typeof EvaluatorState>;
