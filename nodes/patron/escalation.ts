import { z } from "zod";
import { isTrusted } from "../../memory/deals.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Model, Occasion } from "../../tools/model/model.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, type Outgoing, outgoing } from "../messages.ts";
import { recallRecord } from "../rival-record.ts";
import { byMessage } from "../step.ts";

type Escalation = DataOf<"strategic_escalation">;
type Answer = DataOf<"strategic_decision">["answer"] | "ignore";

const MAX_MODEL_CALLS = 2;
const [THINKING_MS, MIN_THINKING_MS] = [10_000, 500];

export const INSTRUCTIONS = `You run a restaurant in a game that the highest balance wins. A rival proposes an alliance, or a cartel
on prices or bids. Choose our answer. "trade_only": we stay independent and welcome fair trades. "decline": a polite no.
"ignore": no reply.`;

export const escalation = byMessage<"escalation">({ strategic_escalation: decide });

/** What the model is shown: our own figures and notes, and none of the rival's words, not even its name. */
interface Briefing {
  readonly model: Model;
  readonly occasion: Occasion;
  readonly rival: object;
  readonly us: object;
}

async function decide(proposal: Escalation, deps: Dependencies): Promise<Outgoing[]> {
  const { turn, rivalId, topic } = proposal;
  const answer = await chooseAnswer(
    topic,
    isTrusted(deps.memory.tables, rivalId, turn),
    await brief(proposal, deps),
  );
  deps.log.info({ rivalId, topic, answer }, "answered a rival's proposal");
  return answer === "ignore" ? [] : [outgoing("strategic_decision", { turn, rivalId, answer })];
}

/** No answer promises anything or touches the purse, the menu or the door. The first one allowed needs no model. */
export async function chooseAnswer(
  topic: Escalation["topic"],
  isTrustedRival: boolean,
  briefing: Briefing | undefined,
): Promise<Answer> {
  const allowed: [Answer, ...Answer[]] =
    topic === "alliance" && isTrustedRival ? ["trade_only", "decline", "ignore"] : ["decline", "ignore"];
  const reply = await briefing?.model.ask({
    role: "patron",
    ...briefing.occasion,
    instructions: INSTRUCTIONS,
    data: { topic, rival: briefing.rival, us: briefing.us },
    schema: z.object({ answer: z.enum(allowed) }),
  });
  return reply?.answer ?? allowed[0];
}

async function brief({ turn, rivalId }: Escalation, deps: Dependencies): Promise<Briefing | undefined> {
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
  return {
    model,
    occasion: { turn, signal, deadlineMs: scaleToServerSpeed(liveState, THINKING_MS, MIN_THINKING_MS) },
    rival: { ...standing(rivalId), ...(await recallRecord(deps, "patron", rivalId)) },
    us: { ...standing(ourId), lastMargin: summary?.margin, notes: summary?.notes },
  };
}
