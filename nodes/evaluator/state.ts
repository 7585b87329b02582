import { z } from "zod";
import { TurnSummary } from "../../memory/tables/operating.ts";
import { BrigadeState, type Update } from "../state.ts";

export const EvaluatorState = BrigadeState.extend({
  closing: z.object({ turn: z.int(), balance: z.number(), reputation: z.number() }).optional(),
  summary: TurnSummary.optional(),
});
export type EvaluatorState = z.infer<typeof EvaluatorState>;
export type EvaluatorUpdate = Update<EvaluatorState>;
