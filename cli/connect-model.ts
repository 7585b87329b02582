import type { ModelOptions } from "../tools/model/client.ts";
import type { Model, ModelCall } from "../tools/model/model.ts";
import { type Settings, secretsOf } from "./settings.ts";

const REGOLO = "https://api.regolo.ai/v1";

/** There is no model unless a key or an address is set. */
export function modelOptions(settings: Settings): Omit<ModelOptions, "onCall"> | undefined {
  if (!settings.LLM_API_KEY && !settings.LLM_BASE_URL) return undefined;
  return {
    baseUrl: settings.LLM_BASE_URL ?? REGOLO,
    apiKey: settings.LLM_API_KEY,
    secrets: secretsOf(settings),
    extraBody: settings.LLM_EXTRA_BODY,
    large: settings.LLM_MODEL_LARGE,
    small: settings.LLM_MODEL_SMALL,
    tokensPerTurn: settings.LLM_TOKENS_PER_TURN,
  };
}

/** The client is loaded only when it is needed, since it costs start-up time and memory. */
export async function connectModel(
  settings: Settings,
  onCall: (call: ModelCall) => void,
): Promise<Model | undefined> {
  const options = modelOptions(settings);
  return options && (await import("../tools/model/client.ts")).createModel({ ...options, onCall });
}
