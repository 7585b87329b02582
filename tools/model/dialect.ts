import { isNil, omitBy } from "es-toolkit";
import type { Prompt } from "./prompt.ts";

/** The parts of a request on which OpenAI-compatible servers disagree. */
export interface Dialect {
  readonly sendsSchema: boolean;
  readonly sendsEffort: boolean;
  readonly limitField: "max_tokens" | "max_completion_tokens";
}

/** Fields that the user adds to every request. One that is null is left out. */
export type ExtraBody = Readonly<Record<string, unknown>>;

const OPENAI_REASONER = /^(?:o\d|gpt-5(?!-chat))/;
const BAD_REQUEST = [400, 415, 422];

export function usualDialect(model: string, extra: ExtraBody): Dialect {
  const isReasoner = OPENAI_REASONER.test(model);
  const usual = isReasoner || extra.max_tokens === null ? "max_completion_tokens" : "max_tokens";
  return {
    sendsSchema: true,
    sendsEffort: isReasoner || model.includes("gpt-oss"),
    limitField: extra.max_completion_tokens
      ? "max_completion_tokens"
      : extra.max_tokens
        ? "max_tokens"
        : usual,
  };
}

/** What to try after a refusal, if another dialect could cure it. */
export function dialectAfter(dialect: Dialect, status: number, reason: string): Dialect | undefined {
  const isBadRequest = BAD_REQUEST.includes(status);
  if (!isBadRequest && status !== 500 && status !== 501) return undefined;
  if (dialect.sendsEffort && /reasoning.?effort|thinking/i.test(reason))
    return { ...dialect, sendsEffort: false };
  if (/max_(?:completion_)?tokens/.test(reason))
    return {
      ...dialect,
      limitField: dialect.limitField === "max_tokens" ? "max_completion_tokens" : "max_tokens",
    };
  // It is tried both ways round, since llama.cpp answers 500 to some requests that have no schema.
  const maybeSchema = isBadRequest || !dialect.sendsSchema || /response.?format|schema|grammar/i.test(reason);
  return maybeSchema ? { ...dialect, sendsSchema: !dialect.sendsSchema } : undefined;
}

/** The request's body: what LangChain built, in this dialect, under the user's own fields. */
export function bodyIn(
  dialect: Dialect,
  built: object,
  prompt: Prompt,
  limit: number,
  extra: ExtraBody,
): string {
  const { max_tokens: _, max_completion_tokens: __, ...fields } = extra;
  const format = { type: "json_schema", json_schema: { name: "answer", schema: prompt.schema } };
  const body = {
    ...built,
    response_format: dialect.sendsSchema ? format : null,
    reasoning_effort: dialect.sendsEffort ? "low" : null,
    ...fields,
    [dialect.limitField]: limit,
  };
  return JSON.stringify(omitBy(body, isNil));
}
