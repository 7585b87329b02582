import { truncate } from "es-toolkit/compat";
import { z } from "zod";
import { printable } from "../../game/text.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import type { Model, Occasion } from "../../tools/model/model.ts";
import { plainText } from "../../tools/model/prompt.ts";
import type { Dependencies } from "../dependencies.ts";
import { ofType, outgoing } from "../messages.ts";
import { Move, weigh } from "./notes.ts";
import type { EvaluatorState, EvaluatorUpdate } from "./state.ts";

const TURNS_SHOWN = 3;
const MAX_NOTES = 300;

export const INSTRUCTIONS = `You are the Evaluator of a restaurant in a game that the highest balance wins.
You get the figures of its last turns, newest first. Stock expires as each turn ends, and a lost customer costs a whole sale.
In two short sentences, say what mattered most. Then recommend a small move of next turn's prices and stock; "keep" unless the figures call for one.`;

const Advice = z.object({ notes: plainText(MAX_NOTES), price: Move, stock: Move });

/** Follow-ups leave as a run ends, so the model gets a run of its own and the intel does not wait for it. */
export function requestAdvice({ summary }: EvaluatorState, { model, memory }: Dependencies): EvaluatorUpdate {
  if (!model || !summary || !isInTime(memory, summary.turnId)) return {};
  return { sent: [outgoing("advice_wanted", { turn: summary.turnId })] };
}

/** Adds the model's notes and recommendation to the summary. With no answer, the rules' own stand. */
export async function advise(state: EvaluatorState, deps: Dependencies): Promise<EvaluatorUpdate> {
  const { model, memory, recall, log } = deps;
  const { phaseSignal: signal } = memory;
  const turn = ofType(state.task, "advice_wanted")[0]?.data.turn;
  if (!model || turn === undefined || !isInTime(memory, turn)) return {};
  const recent = { orderBy: "turnId", descending: true, limit: TURNS_SHOWN } as const;
  const { rows } = await recall("evaluator", "read_turn_summary", recent);
  const [last] = rows;
  if (last?.turnId !== turn) return {};

  const advice = await askForAdvice(model, rows.map(figuresOf), { turn, signal });
  if (!advice || signal.aborted) return {};

  const { nudge, rulings } = weigh(advice, last);
  const remark = truncate(printable(advice.notes).trim(), { length: MAX_NOTES });
  const notes = [last.notes, remark && `The model: ${remark}`, ...rulings].filter(Boolean).join("\n");
  const summary = { ...last, notes, nudge };
  await recall("evaluator", "write_turn_summary", { rows: [summary] });
  log.info({ turn, remark, rulings, nudge }, "the Evaluator has advised");
  return { summary, notes, nudge };
}

/** `turns` holds each turn's figures, newest first. */
export function askForAdvice(
  model: Model,
  turns: readonly object[],
  occasion: Occasion,
): Promise<z.infer<typeof Advice> | undefined> {
  return model.ask({
    role: "evaluator",
    ...occasion,
    instructions: INSTRUCTIONS,
    schema: Advice,
    data: turns,
  });
}

/** Once the next turn has begun, its plan is made. */
function isInTime({ liveState }: GameMemory, turn: number): boolean {
  return liveState.turn === turn && liveState.phase === "stopped";
}

/** Numbers only, so that no rival's or customer's text can reach the prompt. */
function figuresOf({ analysis, ...turn }: TurnSummary): Record<string, number | null> {
  return {
    turn: turn.turnId,
    profit: turn.margin,
    expectedProfit: turn.expectedMargin,
    revenue: turn.revenue,
    served: turn.dishesServed,
    lost: turn.dishesFailed,
    lostForLackOfStock: analysis.lostForStock,
    dishesOrdered: analysis.dishes.length,
    dishesNeverOrdered: analysis.neverOrdered,
    unitsBidFor: analysis.auction.unitsAsked,
    unitsWon: analysis.auction.unitsWon,
    auctionCost: analysis.auction.cost,
    wasteCost: analysis.wasteCost,
    unpaid: analysis.unpaid,
    reputation: turn.reputation && Math.round(turn.reputation),
  };
}
