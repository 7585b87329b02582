import { z } from "zod";
import { isTrusted } from "../../memory/deals.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, type Outgoing, outgoing } from "../messages.ts";
import { recallRecord } from "../rival-record.ts";
import { byMessage } from "../step.ts";

type Escalation = DataOf<"strategic_escalation">;
type Answer = DataOf<"strategic_decision">["answer"] | "ignore";

const MAX_MODEL_CALLS = 2;
const [THINKING_MS, MIN_THINKING_MS] = [10_000, 500];

const INSTRUCTIONS = `You run a restaurant in a game that the highest balance wins. A rival proposes an alliance, or a cartel
on prices or bids. Choose our answer. "trade_only": we stay independent and welcome fair trades. "decline": a polite no.
"ignore": no reply.`;

export const escalation = byMessage<"escalation">({ strategic_escalation: decide });

/** No answer promises anything or touches the purse, the menu or the door. The first one allowed needs no model. */
async function decide(proposal: Escalation, deps: Dependencies): Promise<Outgoing[]> {
  const { turn, rivalId, topic } = proposal;
  const isWelcome = topic === "alliance" && isTrusted(deps.memory.tables, rivalId, turn);
  const allowed: [Answer, ...Answer[]] = isWelcome
    ? ["trade_only", "decline", "ignore"]
    : ["decline", "ignore"];
  const answer = (await askModel(proposal, allowed, deps)) ?? allowed[0];
  deps.log.info({ rivalId, topic, answer }, "answered a rival's proposal");
  return answer === "ignore" ? [] : [outgoing("strategic_decision", { turn, rivalId, answer })];
}

/** The model sees our own figures and notes, and none of the rival's words, not even its name. */
async function askModel(
  { turn, rivalId, topic }: Escalation,
  allowed: readonly Answer[],
  deps: Dependencies,
): Promise<Answer | undefined> {
  const { model, memory, recall } = deps;
  const { liveState, tables, ourId, phaseSignal: signal } = memory;
  if (!model || tables.model_calls.count({ turnId: turn, role: "patron" }) >= MAX_MODEL_CALLS)
    return undefined;

  const where = { turnId: turn - 1 };
  const [summary] = (await recall("patron", "read_turn_summary", { where })).rows;
  const { rows: standings } = await recall("patron", "read_intel_rankings", { where, orderBy: "rank" });
  const standing = (id: number): object => {
    const { rank, balance } = standings.find(({ restaurantId }) => restaurantId === id) ?? {};
    return { rank, balance };
  };
  const reply = await model.ask({
    role: "patron",
    turn,
    signal,
    deadlineMs: scaleToServerSpeed(liveState, THINKING_MS, MIN_THINKING_MS),
    instructions: INSTRUCTIONS,
    data: {
      topic,
      rival: { ...standing(rivalId), ...(await recallRecord(deps, "patron", rivalId)) },
      us: { ...standing(ourId), lastMargin: summary?.margin, notes: summary?.notes },
    },
    schema: z.object({ answer: z.enum(allowed) }),
  });
  return reply?.answer;
}
