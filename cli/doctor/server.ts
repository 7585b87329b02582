import { isEqual } from "es-toolkit";
import pRetry from "p-retry";
import { z } from "zod";
import { messageOf, UserError } from "../../game/errors.ts";
import { READS_PER_SECOND } from "../../game/rules.ts";
import { type ListedTool, TOOL_NAMES, TOOL_SCHEMAS, unknownTools } from "../../game/tools.ts";
import { connectCalls } from "../../tools/game/calls.ts";
import { explainRefusal } from "../../tools/game/handshake.ts";
import type { GameServer } from "../../tools/game/http.ts";
import { createReads } from "../../tools/game/reads.ts";
import { isPermanent, RequestError } from "../../tools/game/request-error.ts";

const TIMEOUT_MS = 5000;

/** A running player shares the limit on reads with us, so a 429 is tried again. */
async function ask<Answer>(server: GameServer, question: () => Promise<Answer>): Promise<Answer> {
  try {
    return await pRetry(question, {
      retries: 3,
      minTimeout: 300,
      shouldRetry: ({ error }) =>
        error instanceof RequestError &&
        error.fault === "status" &&
        error.status !== 401 &&
        !isPermanent(error),
    });
  } catch (error) {
    const isSilent = error instanceof RequestError && error.fault === "network";
    const cure = isSilent ? "Check GAME_URL, and that the server is up." : "Try again later.";
    throw (
      explainRefusal(server, error) ?? new UserError(`${server.url} fails (${messageOf(error)}). ${cure}`)
    );
  }
}

/** Makes the reads that `play` cannot start without, and reads their replies as it would. */
export async function checkKey(server: GameServer): Promise<string> {
  const oddities = new Set<string>();
  const read = createReads(server, {
    readsPerSecond: READS_PER_SECOND,
    timeoutMs: () => TIMEOUT_MS,
    notify: ({ text }) => oddities.add(text),
  });
  const us = await ask(server, () => read.restaurant({ retries: 0 }));
  const recipes = await ask(server, () => read.recipes({ retries: 0 }));
  const accepted = `accepted for ${us.name}, whose balance is ${us.balance}`;
  if (recipes.length === 0)
    throw new UserError(
      [`${accepted}, but GET /recipes has no recipe that can be read.`, ...oddities].join(" "),
    );
  return [accepted, ...oddities].join(". ");
}

export async function checkTools(server: GameServer, added: readonly string[] = []): Promise<string> {
  const listed = await ask(server, async () => (await connectCalls(server, () => TIMEOUT_MS)).listTools());
  const unknown = unknownTools(listed, added).map(({ name }) => name);
  const others =
    unknown.length > 0 ? `; the server also lists ${unknown.join(", ")}, unknown to Opuscoli` : "";
  const faults = differences(listed);
  if (faults.length > 0)
    throw new UserError(`${faults.join("; ")}${others}. The game has changed, and Opuscoli needs an update.`);
  return `all ${TOOL_NAMES.length} are as expected${others}`;
}

function differences(listed: readonly ListedTool[]): string[] {
  return TOOL_NAMES.flatMap((name) => {
    const tool = listed.find((each) => each.name === name);
    if (!tool) return `${name} is missing`;
    const expected = outline(z.toJSONSchema(TOOL_SCHEMAS[name]));
    return isEqual(outline(tool.inputSchema), expected) ? [] : `${name} takes other arguments`;
  });
}

const JsonSchema = z.object({
  type: z.unknown().optional(),
  required: z.array(z.string()).default([]),
  properties: z.record(z.string(), z.unknown()).default({}),
  items: z.unknown().optional(),
});

/** A schema's types and required fields, without its wording. */
function outline(schema: unknown): unknown {
  const { type, required, properties, items } = JsonSchema.safeParse(schema).data ?? JsonSchema.parse({});
  const fields = Object.fromEntries(required.map((field) => [field, outline(properties[field])]));
  return { type, fields, items: items && outline(items) };
}
