import { uniqBy } from "es-toolkit";
import { z } from "zod";
import type { Reading } from "../../game/offers/reader.ts";
import { Terms } from "../../game/offers/terms.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Model, Occasion } from "../../tools/model/model.ts";
import type { Dependencies } from "../dependencies.ts";
import { type RivalRecord, recallRecord } from "../rival-record.ts";
import { LIMITS } from "./limits.ts";
import type { Case, PrState, PrUpdate } from "./state.ts";

/** Other messages wait in the lane meanwhile. */
const [THINKING_MS, MIN_THINKING_MS] = [8000, 500];

export const INSTRUCTIONS = `You sort messages that rival restaurants sent us, in Italian or English.
For each, give its "index" and its "kind": "sells" if the sender offers us an ingredient, "buys" if it asks us for one,
"alliance" if it proposes to cooperate, "cartel" if it proposes to fix prices or bids, else "other".
For "sells" and "buys", give "ingredient" (its index in that message's "ingredients"), "quantity" and "total" (the price of
the whole lot). Never guess a term that the message leaves out: give null.`;

const Answer = z.object({
  messages: z
    .array(
      z.object({
        index: z.int(),
        kind: z.enum(["sells", "buys", "alliance", "cartel", "other"]),
        ingredient: z.int().nullish(),
        quantity: z.number().nullish(),
        total: z.number().nullish(),
      }),
    )
    .meta({ maxItems: LIMITS.modelBatch }),
});
type Sorting = z.infer<typeof Answer>["messages"][number];

interface Unread extends Pick<Case, "text" | "reading"> {
  readonly sender: RivalRecord;
}

/** Shows a model a few of the messages that the rules left unread. What it reads still has to pass triage. */
export async function consultModel({ cases = [] }: PrState, deps: Dependencies): Promise<PrUpdate> {
  const { memory, model } = deps;
  const { liveState, mail, tables, phaseSignal: signal } = memory;
  const isWorthIt = (message: Case): boolean =>
    message.reading.kind === "unread" &&
    mail.count("hostile", message) === 0 &&
    mail.count("unread", message) < LIMITS.unreadPerSender;
  const batch = uniqBy(cases.filter(isWorthIt), ({ counterpartId }) => counterpartId).slice(
    0,
    LIMITS.modelBatch,
  );
  const turn = batch[0]?.turn;
  if (!model || turn === undefined) return {};
  if (tables.model_calls.count({ turnId: turn, role: "pr" }) >= LIMITS.modelCalls) return {};

  const unread = await Promise.all(
    batch.map(async (message) => ({
      ...message,
      sender: await recallRecord(deps, "pr", message.counterpartId),
    })),
  );
  const deadlineMs = scaleToServerSpeed(liveState, THINKING_MS, MIN_THINKING_MS);
  const readings = await askModelToRead(model, unread, { turn, signal, deadlineMs });
  return {
    cases: cases.map((message) => ({
      ...message,
      reading: readings[batch.indexOf(message)] ?? message.reading,
    })),
  };
}

/** One question for all the messages. Each gets a reading, or none if the model made nothing of it. */
export async function askModelToRead(
  model: Model,
  messages: readonly Unread[],
  occasion: Occasion,
): Promise<(Reading | undefined)[]> {
  const data = messages.map((message, index) => ({
    index,
    text: message.text.slice(0, LIMITS.modelCharacters),
    ingredients: { ...candidates(message) },
    sender: message.sender,
  }));
  const answer = await model.ask({
    role: "pr",
    ...occasion,
    instructions: INSTRUCTIONS,
    data,
    schema: Answer,
  });
  return messages.map((message, position) => {
    const sorting = answer?.messages.find(({ index }) => index === position);
    return sorting && readingOf(sorting, message);
  });
}

function candidates({ reading }: Unread): string[] {
  return reading.kind === "unread" ? reading.ingredients : [];
}

function readingOf({ kind, ingredient, quantity, total }: Sorting, message: Unread): Reading | undefined {
  if (kind === "other") return undefined;
  if (kind === "alliance" || kind === "cartel") return { kind };
  const { data: terms } = Terms.safeParse({
    side: kind === "sells" ? "SELL" : "BUY",
    ingredient: candidates(message)[ingredient ?? -1],
    quantity,
    price: total,
  });
  return terms && { kind: "offer", terms };
}
