import { ChatOpenAICompletions } from "@langchain/openai";
import type { Prompt } from "./prompt.ts";

/** Room for brief reasoning and a short answer. */
export const MAX_OUTPUT_TOKENS = 800;

export interface EndpointOptions {
  readonly baseUrl: string;
  readonly apiKey?: string | undefined;
  readonly fetch?: typeof fetch | undefined;
}

export interface Completion {
  readonly content: string;
  readonly inputTokens: number | undefined;
  readonly outputTokens: number | undefined;
}

export type Complete = (prompt: Prompt, signal: AbortSignal) => Promise<Completion>;

/** One request for each call: the client above owns retries and deadlines. */
export function connectEndpoint(model: string, options: EndpointOptions): Complete {
  const { baseUrl, apiKey, fetch: send = fetch } = options;
  // The SDK fills its headers from OPENAI_* variables, which belong to another endpoint. Only these go out.
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  const chat = new ChatOpenAICompletions({
    model,
    apiKey: "unused",
    maxRetries: 0,
    maxTokens: MAX_OUTPUT_TOKENS,
    disableStreaming: true,
    modelKwargs: model.includes("gpt-oss") ? { reasoning_effort: "low" } : {},
    configuration: {
      baseURL: baseUrl,
      logLevel: "off",
      fetch: (url, init) => send(url, { ...init, headers }),
    },
  });
  return async ({ system, user }, signal) => {
    const reply = await chat.invoke(
      [
        ["system", system],
        ["user", user],
      ],
      { signal },
    );
    const usage = reply.usage_metadata;
    return { content: reply.text, inputTokens: usage?.input_tokens, outputTokens: usage?.output_tokens };
  };
}
