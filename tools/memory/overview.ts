import { sumBy } from "es-toolkit";
import { z } from "zod";
import { Phase } from "../../game/phases.ts";
import { loadLiveState } from "../../memory/live-state.ts";
import { bookedProfit } from "../../memory/payments.ts";
import type { StoredGame } from "./archive.ts";

export const Overview = z.object({
  gameId: z.int(),
  restaurantId: z.int().describe("Ours"),
  turn: z.int().nullable(),
  phase: Phase.nullable(),
  balance: z.number(),
  turnsSettled: z.int(),
  profit: z.number().describe("Over the settled turns, without the grants"),
  served: z.int(),
  lost: z.int(),
  standings: z.array(
    z.object({ rank: z.int(), restaurantId: z.int(), name: z.string(), balance: z.number() }),
  ),
  notes: z.string().nullable().describe("The Evaluator's, on the last settled turn"),
});
export type Overview = z.infer<typeof Overview>;

const MAX_STANDINGS = 100;

export function overviewOf({ gameId, restaurantId, tables }: StoredGame): Overview {
  const { turn, phase, balance } = loadLiveState(tables);
  const summaries = tables.turn_summary.find({}, { orderBy: "turnId" });
  const [ranked] = tables.intel_rankings.find({}, { orderBy: "turnId", descending: true, limit: 1 });
  return Overview.parse({
    gameId,
    restaurantId,
    turn,
    phase,
    balance,
    turnsSettled: summaries.length,
    profit: sumBy(summaries, bookedProfit),
    served: sumBy(summaries, ({ dishesServed }) => dishesServed),
    lost: sumBy(summaries, ({ dishesFailed }) => dishesFailed ?? 0),
    standings: tables.intel_rankings.find(
      { turnId: ranked?.turnId },
      { orderBy: "rank", limit: MAX_STANDINGS },
    ),
    notes: summaries.at(-1)?.notes ?? null,
  });
}
