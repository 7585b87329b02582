import { z } from "zod";
import { messageOf, UserError } from "../../game/errors.ts";
import { modelOptions } from "../connect-model.ts";
import type { Settings } from "../settings.ts";

const TIMEOUT_MS = 20_000;
const WithStatus = z.object({ status: z.number() });

/** Asks each model for one word, through the client that play uses. */
export async function checkModel(settings: Settings): Promise<string> {
  const options = modelOptions(settings);
  if (!options) return "none is set, so rules decide everything";
  const { connectEndpoint } = await import("../../tools/model/endpoint.ts");

  async function ping(model: string, setting: string, endpoint: NonNullable<typeof options>): Promise<void> {
    const prompt = { system: "Answer with the word OK.", user: "{}" };
    await connectEndpoint(model, endpoint)(prompt, AbortSignal.timeout(TIMEOUT_MS)).catch((error) => {
      const status = WithStatus.safeParse(error).data?.status;
      if (status === 401 || status === 403)
        throw new UserError(`The endpoint refused the key (${status}). Check LLM_API_KEY.`);
      const cure = status
        ? `Check ${setting} and LLM_BASE_URL`
        : "Check LLM_BASE_URL, and that the endpoint is up";
      throw new UserError(`${model} at ${endpoint.baseUrl} fails (${status ?? messageOf(error)}). ${cure}.`);
    });
  }

  await Promise.all([
    ping(options.large, "LLM_MODEL_LARGE", options),
    ping(options.small, "LLM_MODEL_SMALL", options),
  ]);
  return `${options.large} and ${options.small} answer at ${options.baseUrl}`;
}
