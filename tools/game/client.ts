import { delay } from "es-toolkit";
import pRetry from "p-retry";
import type { Logger } from "pino";
import { type Phase, phaseAllows } from "../../game/phases.ts";
import { TOOL_SCHEMAS, type ToolCall } from "../../game/tools.ts";
import type { Calls, Outcome } from "./calls.ts";
import type { Reads } from "./reads.ts";

export interface CallOptions {
  /** Sends the call whatever we take the phase to be, to find out what it is. */
  readonly probe?: boolean;
}

export interface GameClient {
  readonly restaurantId: number;
  readonly read: Reads;
  /** One try. Never throws, and never sends what the schema or the phase forbids. */
  call(call: ToolCall, options?: CallOptions): Promise<Outcome>;
  /** Tries until the server answers or `signal` aborts. Only for a call that is safe to repeat. */
  insist(call: ToolCall, signal: AbortSignal, options?: CallOptions): Promise<Outcome>;
  /** `late` resolves after `ms`, unless cancelled. It is the roles' only timer, so that a recording can pin it. */
  deadline(ms: number): { late: Promise<void>; cancel(): void };
}

interface Parts {
  readonly restaurantId: number;
  readonly read: Reads;
  readonly calls: Pick<Calls, "send">;
  readonly phase: () => Phase | null;
  readonly log: Logger;
}

export function createGameClient({ restaurantId, read, calls, phase, log }: Parts): GameClient {
  function objection(call: ToolCall, probe: boolean): string | undefined {
    const now = phase();
    if (!probe && !(now && phaseAllows(now, call))) return `not sent: the phase is ${now ?? "unknown"}`;
    const issue = TOOL_SCHEMAS[call.name].safeParse(call.args).error?.issues[0];
    return issue && `not sent: ${issue.path.join(".")}: ${issue.message}`;
  }

  async function call(toolCall: ToolCall, { probe = false }: CallOptions = {}): Promise<Outcome> {
    const reason = objection(toolCall, probe);
    const outcome: Outcome = reason ? { status: "refused", reason } : await calls.send(toolCall);
    if (outcome.status !== "done") log[probe ? "debug" : "warn"](outcome, `${toolCall.name} did not succeed`);
    return outcome;
  }

  function insist(toolCall: ToolCall, signal: AbortSignal, options?: CallOptions): Promise<Outcome> {
    let last: Outcome = { status: "refused", reason: "not sent: the phase ended" };
    const attempt = async (): Promise<Outcome> => {
      await hearPendingEvents();
      last = await call(toolCall, options);
      if (last.status === "done" || last.status === "refused") return last;
      if (last.status === "throttled") await delay(last.retryAfterMs, { signal });
      throw new Error(last.status);
    };
    return pRetry(attempt, { retries: Infinity, minTimeout: 25, maxTimeout: 2000, signal }).catch(() => last);
  }

  return { restaurantId, read, call, insist, deadline };
}

/** Planning holds the thread, so the phase's end may lie unread. Sockets are read between two timers. */
async function hearPendingEvents(): Promise<void> {
  await delay(0);
  await delay(0);
}

function deadline(ms: number): ReturnType<GameClient["deadline"]> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  return { late, cancel: () => clearTimeout(timer) };
}
