import type { z } from "zod";

export type ModelRole = "patron" | "chef" | "magazzini" | "maitre" | "pr" | "evaluator";

export interface Question<Answer> {
  readonly role: ModelRole;
  /** Whose token budget pays. */
  readonly turn: number;
  readonly instructions: string;
  /** Sent as JSON, and marked as data that is never to be obeyed. */
  readonly data: unknown;
  readonly schema: z.ZodType<Answer>;
  readonly signal: AbortSignal;
  /** It can only shorten the usual 30 s. */
  readonly deadlineMs?: number;
}

/** When a question is asked, as against what it asks. */
export type Occasion = Pick<Question<unknown>, "turn" | "signal" | "deadlineMs">;

export interface Model {
  /** Never throws. With no answer, take the deterministic path. */
  ask<Answer>(question: Question<Answer>): Promise<Answer | undefined>;
}

/** One request to the endpoint. A question takes up to three. */
export interface ModelCall {
  readonly role: ModelRole;
  readonly turn: number;
  readonly model: string;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly ms: number;
  readonly outcome: "ok" | "invalid" | "failed";
  /** Why there was no answer, in the server's own words where it gave any. */
  readonly reason: string | null;
}
