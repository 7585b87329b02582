import type { ZodError } from "zod";

/** `network` covers silence and a cancelled request too. `shape` is a reply that we cannot read. */
export type Fault = "network" | "status" | "shape" | "size";

interface Details {
  readonly path?: string;
  readonly status?: number | undefined;
  /** By default `status` if there is one, else `network`. */
  readonly fault?: Fault;
  readonly retryAfterMs?: number;
}

/** A request to the game server failed. A read rejects with nothing else, so any other error is a bug. */
export class RequestError extends Error {
  override name = "RequestError";
  readonly fault: Fault;
  /** What was asked for, less any query. */
  readonly path: string;
  /** The reply's HTTP status, if one came. */
  readonly status: number | undefined;
  readonly retryAfterMs: number;

  constructor(message: string, { path = "", status, fault, retryAfterMs = 0 }: Details = {}) {
    super(message);
    this.path = path.replace(/\?.*/, "");
    this.fault = fault ?? (status ? "status" : "network");
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Whether the server turned this very request down, and would again. A refused key says nothing of the request. */
export function isPermanent(error: unknown): error is RequestError & { fault: "status" } {
  if (!(error instanceof RequestError) || error.fault !== "status") return false;
  const { status = 0 } = error;
  return status < 500 && ![401, 408, 409, 429].includes(status);
}

/** Whether a reply came that we could not use. */
export function isUnreadable(error: unknown): error is RequestError & { fault: "shape" | "size" } {
  return error instanceof RequestError && (error.fault === "shape" || error.fault === "size");
}

/** The first field at fault, as in "`menu.items` is odd (expected array, received null)". */
export function oddField({ issues: [issue] }: Pick<ZodError, "issues">): string {
  const field = issue?.path.length ? `\`${issue.path.join(".")}\`` : "the whole of it";
  return `${field} is odd (${issue?.message.replace("Invalid input: ", "")})`;
}
