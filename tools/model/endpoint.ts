import { ChatOpenAICompletions } from "@langchain/openai";
import { isEqual } from "es-toolkit";
import { messageOf } from "../../game/errors.ts";
import { createRedactor } from "../../game/text.ts";
import { bodyIn, type Dialect, dialectAfter, type ExtraBody, usualDialect } from "./dialect.ts";
import { complaintIn, EndpointError } from "./endpoint-error.ts";
import type { Prompt } from "./prompt.ts";

/** A reasoning model can spend 1,400 tokens before the first word of its answer. */
const USUAL_OUTPUT_TOKENS = 4096;

export interface EndpointOptions {
  readonly baseUrl: string;
  readonly apiKey?: string | undefined;
  /** Blanked wherever the server repeats them, as `apiKey` is. */
  readonly secrets?: readonly (string | undefined)[];
  readonly extraBody?: ExtraBody | undefined;
  readonly fetch?: typeof fetch | undefined;
}

export interface Completion {
  readonly content: string;
  /** It stopped at the limit on output tokens. */
  readonly isCutOff: boolean;
  readonly inputTokens: number | undefined;
  readonly outputTokens: number | undefined;
}

export interface Endpoint {
  readonly mostOutputTokens: number;
  /** The last one that the server accepted. */
  readonly dialect: Dialect;
  /** Rejects with an `EndpointError`. The client above owns retries and deadlines. */
  complete(prompt: Prompt, outputTokens: number, signal: AbortSignal): Promise<Completion>;
}

/** A request that is refused for its form goes again at once in another dialect, which is kept if it works. */
export function connectEndpoint(model: string, options: EndpointOptions): Endpoint {
  const { baseUrl, apiKey, secrets = [], extraBody = {}, fetch: send = fetch } = options;
  const redact = createRedactor([apiKey, ...secrets]);
  // The SDK fills its headers from OPENAI_* variables, which belong to another endpoint. Only these go out.
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  let accepted = usualDialect(model, extraBody);

  async function request(
    dialect: Dialect,
    prompt: Prompt,
    limit: number,
    signal: AbortSignal,
  ): Promise<Completion> {
    let reply: { response: Response; text: string } | undefined;
    // The body is finished here: given a schema, the SDK would throw away any answer that is not bare JSON.
    const exchange: typeof fetch = async (url, init) => {
      const body = bodyIn(dialect, JSON.parse(String(init?.body)), prompt, limit, extraBody);
      const response = await send(url, { ...init, headers, body });
      reply = { response, text: redact(await response.text()) };
      return new Response(reply.text || null, response);
    };
    const chat = new ChatOpenAICompletions({
      model,
      apiKey: "unused",
      maxRetries: 0,
      disableStreaming: true,
      configuration: { baseURL: baseUrl, logLevel: "off", fetch: exchange },
    });
    try {
      const message = await chat.invoke(
        [
          ["system", prompt.system],
          ["user", prompt.user],
        ],
        { signal },
      );
      return {
        content: redact(message.text),
        isCutOff: message.response_metadata.finish_reason === "length",
        inputTokens: message.usage_metadata?.input_tokens,
        outputTokens: message.usage_metadata?.output_tokens,
      };
    } catch (error) {
      if (!reply)
        throw new EndpointError(signal.aborted ? "no reply in time" : redact(messageOf(rootOf(error))));
      const complaint = redact(complaintIn(reply.text));
      throw new EndpointError(
        reply.response.ok ? `but no chat completion: ${complaint}` : complaint,
        reply.response,
      );
    }
  }

  return {
    mostOutputTokens: Number(extraBody[accepted.limitField] ?? USUAL_OUTPUT_TOKENS),
    get dialect() {
      return accepted;
    },
    async complete(prompt, outputTokens, signal) {
      const tried: Dialect[] = [];
      for (let dialect = accepted; ; ) {
        try {
          const completion = await request(dialect, prompt, outputTokens, signal);
          accepted = dialect;
          return completion;
        } catch (error) {
          tried.push(dialect);
          const next =
            error instanceof EndpointError && dialectAfter(dialect, error.status ?? 0, error.message);
          if (!next || tried.some((other) => isEqual(other, next))) throw error;
          dialect = next;
        }
      }
    },
  };
}

/** The SDK says "Connection error", and the cause of its cause says which. */
function rootOf(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error && error.cause.message
    ? rootOf(error.cause)
    : error;
}
