import type { Model, ModelCall } from "../tools/model/model.ts";
import type { Settings } from "./settings.ts";

const REGOLO = "https://api.regolo.ai/v1";

/** There is no model unless a key or an address is set. */
export async function connectModel(
  settings: Settings,
  onCall: (call: ModelCall) => void,
): Promise<Model | undefined> {
  if (!settings.LLM_API_KEY && !settings.LLM_BASE_URL) return undefined;
  const { createModel } = await import("../tools/model/client.ts");
  return createModel({
    baseUrl: settings.LLM_BASE_URL ?? REGOLO,
    apiKey: settings.LLM_API_KEY,
    large: settings.LLM_MODEL_LARGE,
    small: settings.LLM_MODEL_SMALL,
    tokensPerTurn: settings.LLM_TOKENS_PER_TURN,
    onCall,
  });
}
