import { delay } from "es-toolkit";
import pRetry from "p-retry";
import type { Logger } from "pino";
import { type Phase, phaseAllows } from "../../game/phases.ts";
import { type AnyToolCall, isKnownCall, TOOL_SCHEMAS, type ToolCall } from "../../game/tools.ts";
import type { ToolCallRow } from "../../memory/tables/activity.ts";
import type { Calls, Outcome } from "./calls.ts";
import type { Reads } from "./reads.ts";

const MAX_REASON_LENGTH = 500;
const NOT_SENT = "not sent: ";

export interface CallOptions {
  /** Sends the call whatever we take the phase and the server's rules to be, to find out what they are. */
  readonly probe?: boolean;
  /** A failure is not logged, since the caller will say what it means. */
  readonly isQuiet?: boolean;
  /** The order that the call is for, so that its story can be told. */
  readonly ticketId?: number;
}

export interface GameClient {
  readonly restaurantId: number;
  readonly read: Reads;
  /** One try. Never throws, and never sends one of the nine tools what its schema, the phase or the limits forbid. */
  call(call: AnyToolCall, options?: CallOptions): Promise<Outcome>;
  /** Tries until the server answers or `signal` aborts, and once more if it refuses. Only for a call that is safe to repeat. */
  callWithRetry(call: AnyToolCall, signal: AbortSignal, options?: CallOptions): Promise<Outcome>;
}

interface Parts {
  readonly restaurantId: number;
  readonly read: Reads;
  readonly calls: Pick<Calls, "send">;
  readonly phase: () => Phase | null;
  isWithinLimits?(call: ToolCall, isProbe: boolean): boolean;
  /** Hears of each call that was sent, as its reply comes. */
  onReply?(call: Omit<ToolCallRow, "turnId">): void;
  readonly log: Logger;
}

/** As against a call that we ourselves held back. */
export function isServersRefusal(outcome: Outcome): outcome is Extract<Outcome, { status: "refused" }> {
  return outcome.status === "refused" && !outcome.reason.startsWith(NOT_SENT);
}

export function createGameClient(parts: Parts): GameClient {
  const { restaurantId, read, calls, phase, isWithinLimits = () => true, onReply, log } = parts;

  function objection(call: AnyToolCall, probe: boolean): string | undefined {
    if (!isKnownCall(call)) return undefined;
    const now = phase();
    if (!probe && !(now && phaseAllows(now, call))) return `the phase is ${now ?? "unknown"}`;
    const issue = TOOL_SCHEMAS[call.name].safeParse(call.args).error?.issues[0];
    if (issue) return `${issue.path.join(".")}: ${issue.message}`;
    return isWithinLimits(call, probe) ? undefined : "it breaks a standing order or a learned limit";
  }

  async function send(toolCall: AnyToolCall, ticketId: number | null, isProbe: boolean): Promise<Outcome> {
    const timestamp = Date.now();
    const outcome = await calls.send(toolCall);
    const { name: tool, args } = toolCall;
    const reason = "reason" in outcome ? outcome.reason.slice(0, MAX_REASON_LENGTH) : null;
    onReply?.({
      ticketId,
      tool,
      args,
      isProbe,
      status: outcome.status,
      reason,
      ms: Date.now() - timestamp,
      timestamp,
    });
    return outcome;
  }

  async function call(
    toolCall: AnyToolCall,
    { probe = false, isQuiet = probe, ticketId }: CallOptions = {},
  ): Promise<Outcome> {
    const reason = objection(toolCall, probe);
    const outcome: Outcome = reason
      ? { status: "refused", reason: NOT_SENT + reason }
      : await send(toolCall, ticketId ?? null, probe);
    if (outcome.status !== "done")
      log[isQuiet ? "debug" : "warn"](outcome, `${toolCall.name} did not succeed`);
    return outcome;
  }

  function untilAnswered(toolCall: AnyToolCall, signal: AbortSignal, options: CallOptions): Promise<Outcome> {
    let last: Outcome = { status: "refused", reason: `${NOT_SENT}the phase ended` };
    const attempt = async (): Promise<Outcome> => {
      await hearPendingEvents();
      signal.throwIfAborted();
      last = await call(toolCall, options);
      if (last.status === "done" || last.status === "refused") return last;
      if (last.status === "throttled") await delay(last.retryAfterMs, { signal });
      throw new Error(last.status);
    };
    return pRetry(attempt, { retries: Infinity, minTimeout: 25, maxTimeout: 2000, signal }).catch(() => last);
  }

  async function callWithRetry(
    toolCall: AnyToolCall,
    signal: AbortSignal,
    options: CallOptions = {},
  ): Promise<Outcome> {
    const first = await untilAnswered(toolCall, signal, options);
    // A probe's refusal is its answer.
    if (options.probe || !isServersRefusal(first)) return first;
    const second = await untilAnswered(toolCall, signal, { ...options, isQuiet: true });
    if (second.status === "done" && options.isQuiet)
      log.warn({ reason: first.reason }, `${toolCall.name} was refused once, and then accepted`);
    return second;
  }

  return { restaurantId, read, call, callWithRetry };
}

/** Planning holds the thread, so the phase's end may lie unread. Sockets are read between two timers. */
async function hearPendingEvents(): Promise<void> {
  await delay(0);
  await delay(0);
}
