import { delay } from "es-toolkit";
import { createTokenBudget } from "./budget.ts";
import { type Complete, connectEndpoint, type EndpointOptions, MAX_OUTPUT_TOKENS } from "./endpoint.ts";
import type { Model, ModelCall, ModelRole, Question } from "./model.ts";
import { parseAnswer, promptFor } from "./prompt.ts";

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

interface Line {
  readonly model: string;
  readonly complete: Complete;
  failures: number;
  restsUntil: number;
}

export function createModel(options: ModelOptions): Model {
  const budget = createTokenBudget(options.tokensPerTurn);
  const open = (model: string): Line => ({
    model,
    complete: connectEndpoint(model, options),
    failures: 0,
    restsUntil: 0,
  });
  // Each rests on its own, so that a wrong name for one model does not silence the other.
  const [large, small] = [open(options.large), open(options.small)];

  async function tryThrice<Answer>(
    question: Question<Answer>,
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    const { role, turn, schema } = question;
    const line = LARGE_ROLES.includes(role) ? large : small;
    const prompt = promptFor(question);
    const bytes = Buffer.byteLength(prompt.system + prompt.user);
    const isResting = (): boolean => Date.now() < line.restsUntil;

    for (const pauseMs of PAUSES_MS) {
      if (pauseMs > 0 && !isResting()) await delay(pauseMs, { signal });
      if (signal.aborted || isResting()) return undefined;
      // No token is shorter than a byte, so calls in flight cannot overshoot the budget.
      const settle = budget.reserve(role, turn, bytes + TEMPLATE_TOKENS + MAX_OUTPUT_TOKENS);
      if (!settle) return undefined;

      const startedAt = Date.now();
      const reply = await line.complete(prompt, signal).catch(() => undefined);
      // An endpoint that reports no usage, or a call that we dropped, is charged by length.
      const inputTokens = reply?.inputTokens || (reply || signal.aborted ? tokensIn(bytes) : 0);
      const outputTokens = reply?.outputTokens || tokensIn(reply?.content.length ?? 0);
      settle(inputTokens + outputTokens);

      const answer = reply && parseAnswer(reply.content, schema);
      // A phase's end is not the endpoint's fault, and a stranger's text can provoke a bad answer.
      if (reply) line.failures = 0;
      else if (!question.signal.aborted && ++line.failures >= FAILURES_BEFORE_REST)
        line.restsUntil = Date.now() + REST_MS;
      const outcome = answer !== undefined ? "ok" : reply ? "invalid" : "failed";
      const ms = Date.now() - startedAt;
      options.onCall({ role, turn, model: line.model, inputTokens, outputTokens, ms, outcome });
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
      const answer = await tryThrice(question, stop.signal).catch(() => undefined);
      clearTimeout(timer);
      question.signal.removeEventListener("abort", abort);
      return answer;
    },
  };
}

function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
