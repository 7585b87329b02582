/** `network` covers silence and a cancelled request too. `shape` is a reply that we cannot read. */
export type Fault = "network" | "status" | "shape" | "size";

interface Details {
  readonly status?: number | undefined;
  /** By default `status` if there is one, else `network`. */
  readonly fault?: Fault;
  readonly retryAfterMs?: number;
  readonly cause?: unknown;
}

/** A request to the game server failed. A read rejects with nothing else, so any other error is a bug. */
export class RequestError extends Error {
  override name = "RequestError";
  readonly fault: Fault;
  /** The reply's HTTP status, if one came. */
  readonly status: number | undefined;
  readonly retryAfterMs: number;

  constructor(message: string, { status, fault, retryAfterMs = 0, cause }: Details = {}) {
    super(message, { cause });
    this.fault = fault ?? (status ? "status" : "network");
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Whether the same request would fail in the same way again. */
export function isPermanent(error: unknown): boolean {
  if (!(error instanceof RequestError)) return false;
  const { fault, status = 0 } = error;
  return fault === "size" || (status >= 300 && status < 500 && ![408, 409, 429].includes(status));
}
