import { attempt } from "es-toolkit";
import { truncate } from "es-toolkit/compat";
import { z } from "zod";
import { printable } from "../../game/text.ts";

const MAX_REASON_LENGTH = 300;
/** A mistaken header must not silence the model for the rest of a game. */
const MAX_RETRY_AFTER_MS = 3_600_000;

/** Where OpenAI, Ollama, llama.cpp and vLLM put their words. */
const Complaint = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/** A model server gave no completion. The message holds its own reason, without keys. */
export class EndpointError extends Error {
  override name = "EndpointError";
  /** Absent if no reply came. */
  readonly status: number | undefined;
  readonly retryAfterMs: number;

  constructor(reason: string, reply?: Pick<Response, "status" | "headers">) {
    super(briefly(reply ? `${reply.status} ${reason}` : reason));
    this.status = reply?.status;
    this.retryAfterMs = waitIn(reply?.headers.get("retry-after") ?? "0");
  }
}

export function briefly(reason: string): string {
  return truncate(printable(reason).trim(), { length: MAX_REASON_LENGTH });
}

export function complaintIn(body: string): string {
  const [, complaint] = attempt(() => Complaint.parse(JSON.parse(body)));
  return complaint ?? body;
}

/** `Retry-After` is a number of seconds, or a date. */
function waitIn(header: string): number {
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return ms > 0 ? Math.min(ms, MAX_RETRY_AFTER_MS) : 0;
}
