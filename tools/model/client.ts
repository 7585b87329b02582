import { attemptAsync, delay } from "es-toolkit";
import { messageOf } from "../../game/errors.ts";
import { createTokenBudget } from "./budget.ts";
import { type Completion, connectEndpoint, type Endpoint, type EndpointOptions } from "./endpoint.ts";
import type { EndpointError } from "./endpoint-error.ts";
import type { Model, ModelCall, ModelRole, Question } from "./model.ts";
import { faultIn, parseAnswer, promptFor } from "./prompt.ts";

export interface ModelOptions extends EndpointOptions {
  readonly large: string;
  readonly small: string;
  readonly tokensPerTurn: number;
  onCall(call: ModelCall): void;
}

const LARGE_ROLES: readonly ModelRole[] = ["patron", "chef", "magazzini"];
const PAUSES_MS = [0, 1000, 3000];
const DEADLINE_MS = 30_000;
const FAILURES_BEFORE_REST = 3;
const REST_MS = 60_000;
/** What the chat template adds to a prompt. */
const TEMPLATE_TOKENS = 100;
const BYTES_PER_TOKEN = 4;
/** With less room than this left in the budget, an answer would only be cut off. */
const LEAST_OUTPUT_TOKENS = 800;

/** One model at the endpoint, and how it has been doing. */
interface Connection {
  readonly model: string;
  readonly endpoint: Endpoint;
  failures: number;
  restsUntil: number;
  /** From the server's `Retry-After`. */
  busyUntil: number;
}

export function createModel(options: ModelOptions): Model {
  const budget = createTokenBudget(options.tokensPerTurn);
  const open = (model: string): Connection => ({
    model,
    endpoint: connectEndpoint(model, options),
    failures: 0,
    restsUntil: 0,
    busyUntil: 0,
  });
  // Each rests on its own, so that a wrong name for one model does not silence the other.
  const [large, small] = [open(options.large), open(options.small)];

  async function tryThrice<Answer>(
    question: Question<Answer>,
    signal: AbortSignal,
    endsAt: number,
  ): Promise<Answer | undefined> {
    const { role, turn, schema } = question;
    const connection = LARGE_ROLES.includes(role) ? large : small;
    const { model, endpoint } = connection;
    const prompt = promptFor(question);
    const bytes = Buffer.byteLength(prompt.system + prompt.user);
    // No token is shorter than a byte, so calls in flight cannot overshoot the budget.
    const [mostInput, mostOutput] = [bytes + TEMPLATE_TOKENS, endpoint.mostOutputTokens];
    const leastOutput = Math.min(LEAST_OUTPUT_TOKENS, mostOutput);
    const isOutOfReach = (): boolean => Date.now() < connection.restsUntil || connection.busyUntil >= endsAt;

    for (const pauseMs of PAUSES_MS) {
      if (pauseMs > 0 && !isOutOfReach()) await delay(pauseMs, { signal });
      while (Date.now() < connection.busyUntil && !isOutOfReach())
        await delay(connection.busyUntil - Date.now(), { signal });
      if (signal.aborted || isOutOfReach()) return undefined;
      const reserved = budget.reserve(role, turn, mostInput + leastOutput, mostInput + mostOutput);
      if (!reserved) return undefined;

      const startedAt = Date.now();
      const [error, reply] = await attemptAsync<Completion, EndpointError>(() =>
        endpoint.complete(prompt, reserved.tokens - mostInput, signal),
      );
      // An endpoint that reports no usage, or a call that we dropped, is charged by length.
      const inputTokens = reply?.inputTokens || (reply || signal.aborted ? tokensIn(bytes) : 0);
      const outputTokens = reply?.outputTokens || tokensIn(reply?.content.length ?? 0);
      reserved.settle(inputTokens + outputTokens);

      // A phase's end is not the endpoint's fault, and a stranger's text can provoke a bad answer.
      if (reply) connection.failures = 0;
      else if (!question.signal.aborted && ++connection.failures >= FAILURES_BEFORE_REST)
        connection.restsUntil = Date.now() + REST_MS;
      if (error?.retryAfterMs)
        connection.busyUntil = Math.max(connection.busyUntil, Date.now() + error.retryAfterMs);

      const answer = reply ? parseAnswer(reply.content, schema) : undefined;
      const outcome = answer !== undefined ? "ok" : reply ? "invalid" : "failed";
      const reason = outcome === "ok" ? null : reply ? faultIn(reply) : messageOf(error);
      const ms = Date.now() - startedAt;
      options.onCall({ role, turn, model, inputTokens, outputTokens, ms, outcome, reason });
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  return {
    async ask(question) {
      const deadlineMs = Math.min(question.deadlineMs ?? DEADLINE_MS, DEADLINE_MS);
      if (deadlineMs <= 0 || question.signal.aborted) return undefined;
      const stop = new AbortController();
      const abort = (): void => stop.abort();
      const timer = setTimeout(abort, deadlineMs);
      question.signal.addEventListener("abort", abort);
      const answer = await tryThrice(question, stop.signal, Date.now() + deadlineMs).catch(() => undefined);
      clearTimeout(timer);
      question.signal.removeEventListener("abort", abort);
      return answer;
    },
  };
}

function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
