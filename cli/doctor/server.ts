import { isEqual } from "es-toolkit";
import pRetry from "p-retry";
import { z } from "zod";
import { messageOf, UserError } from "../../game/errors.ts";
import { TOOL_NAMES, TOOL_SCHEMAS } from "../../game/tools.ts";
import { Restaurant } from "../../game/wire.ts";
import { connectCalls } from "../../tools/game/calls.ts";
import { explainRefusal } from "../../tools/game/handshake.ts";
import { type GameServer, request } from "../../tools/game/http.ts";
import { isPermanent, RequestError } from "../../tools/game/request-error.ts";

const TIMEOUT_MS = 5000;

/** A running player shares the limit on reads with us, so a 429 is tried again. */
async function ask<Answer>(server: GameServer, question: () => Promise<Answer>): Promise<Answer> {
  try {
    return await pRetry(question, {
      retries: 3,
      minTimeout: 300,
      shouldRetry: ({ error }) =>
        error instanceof RequestError && error.fault === "status" && !isPermanent(error),
    });
  } catch (error) {
    const cause = messageOf((error instanceof Error && error.cause) || error);
    throw (
      explainRefusal(server, error) ??
      new UserError(`${server.url} fails (${cause}). Check GAME_URL, and that the server is up.`)
    );
  }
}

export async function checkKey(server: GameServer): Promise<string> {
  const path = `/restaurant/${server.restaurantId}`;
  const us = await ask(server, async () =>
    Restaurant.parse(JSON.parse((await request(server, path, TIMEOUT_MS)).body)),
  );
  return `accepted for ${us.name}, whose balance is ${us.balance}`;
}

export async function checkTools(server: GameServer): Promise<string> {
  const tools = await ask(server, async () => (await connectCalls(server, () => TIMEOUT_MS)).listTools());
  const schemas = new Map(tools.map(({ name, inputSchema }) => [name, inputSchema]));
  const faults = TOOL_NAMES.flatMap((name) => {
    if (!schemas.has(name)) return `${name} is missing`;
    const expected = outline(z.toJSONSchema(TOOL_SCHEMAS[name]));
    return isEqual(outline(schemas.get(name)), expected) ? [] : `${name} takes other arguments`;
  });
  if (faults.length > 0) {
    throw new UserError(
      `${faults.join("; ")}. Check GAME_URL; if it is right, the game has changed and Opuscoli needs an update.`,
    );
  }
  return `all ${TOOL_NAMES.length} are as expected`;
}

const JsonSchema = z.object({
  type: z.unknown().optional(),
  required: z.array(z.string()).default([]),
  properties: z.record(z.string(), z.unknown()).default({}),
  items: z.unknown().optional(),
});

/** A schema's types and required fields, without its wording. */
function outline(schema: unknown): unknown {
  const { type, required, properties, items } = JsonSchema.parse(schema ?? {});
  const fields = Object.fromEntries(required.map((field) => [field, outline(properties[field])]));
  return { type, fields, items: items && outline(items) };
}
