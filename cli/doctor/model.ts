import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import type { EndpointOptions } from "../../tools/model/endpoint.ts";
import type { EndpointError } from "../../tools/model/endpoint-error.ts";
import { faultIn, parseAnswer, promptFor } from "../../tools/model/prompt.ts";
import { modelOptions } from "../connect-model.ts";
import type { Settings } from "../settings.ts";

/** As long as any question in play may take. */
const TIMEOUT_MS = 30_000;
const QUESTION = {
  instructions: 'This is a test of the connection. Give "answer": "ok".',
  data: {},
  schema: z.object({ answer: z.enum(["ok"]) }),
};

/** Asks each model one question, as play does, and wants an answer that play could use. */
export async function checkModel(settings: Settings): Promise<string> {
  const options = modelOptions(settings);
  if (!options) return "none is set, so rules decide everything";
  const [large, small] = await Promise.all([
    checkOne(options.large, "LLM_MODEL_LARGE", options),
    checkOne(options.small, "LLM_MODEL_SMALL", options),
  ]);
  return `${large} and ${small} answer at ${options.baseUrl}`;
}

async function checkOne(model: string, setting: string, options: EndpointOptions): Promise<string> {
  const { connectEndpoint } = await import("../../tools/model/endpoint.ts");
  const endpoint = connectEndpoint(model, options);
  const where = `${model} at ${options.baseUrl}`;
  const reply = await endpoint
    .complete(promptFor(QUESTION), endpoint.mostOutputTokens, AbortSignal.timeout(TIMEOUT_MS))
    .catch(({ status, message }: EndpointError) => {
      throw new UserError(`${where} fails (${message}). ${cureFor(status, setting)}.`);
    });
  if (parseAnswer(reply.content, QUESTION.schema) === undefined) {
    const cure = reply.isCutOff
      ? "Raise max_tokens or lower reasoning_effort in"
      : `Change ${setting}, or adjust`;
    throw new UserError(`${where} gives no usable answer (${faultIn(reply)}). ${cure} LLM_EXTRA_BODY.`);
  }
  return endpoint.dialect.sendsSchema ? model : `${model} (whose server refuses a schema)`;
}

function cureFor(status: number | undefined, setting: string): string {
  if (status === 401 || status === 403) return "Check LLM_API_KEY";
  if (status === 429) return "Wait, or check the account's quota";
  if (status === 400 || status === 422) return `Check ${setting} and LLM_EXTRA_BODY`;
  return status ? `Check ${setting} and LLM_BASE_URL` : "Check LLM_BASE_URL, and that the endpoint is up";
}
