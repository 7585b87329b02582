import { messageOf } from "../../game/errors.ts";
import { nestsDeeperThan } from "../../game/nesting.ts";
import { blankKey, excerpt, MAX_DEPTH, MAX_REPLY_BYTES } from "./intake.ts";
import { RequestError } from "./request-error.ts";
import { afterSilence } from "./silence.ts";

export interface Sending {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string;
  readonly signal?: AbortSignal;
  readonly redirect?: "manual";
}

export interface Reply {
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  readonly body: AsyncIterable<Uint8Array> | null;
}

/** The part of `fetch` that we use, so that `fetch` itself will do, and so will something lighter. */
export type Transport = (url: string, init: Sending) => Promise<Reply>;

export interface GameServer {
  readonly url: string;
  readonly apiKey: string;
  readonly restaurantId: number;
  readonly fetch: Transport;
}

export interface Exchange {
  readonly status: number;
  readonly headers: Reply["headers"];
  /** With the key blanked. */
  readonly body: string;
}

const BODY_TIMEOUT_MS = 15_000;
const MAX_RETRY_AFTER_MS = 5000;

/** Opens a request with the key. A redirect is refused, since it would carry the key elsewhere. */
export function open(server: GameServer, path: string, init: Sending): Promise<Reply> {
  const headers = { ...init.headers, "x-api-key": server.apiKey };
  return server.fetch(`${server.url}${path}`, { ...init, headers, redirect: "manual" });
}

/** One bounded exchange. Throws `RequestError` unless it ends in a whole reply with a 2xx status. */
export async function request(
  server: GameServer,
  path: string,
  timeoutMs: number,
  init: Sending = {},
): Promise<Exchange> {
  const endpoint = `${init.method ?? "GET"} ${path}`;
  const { status, headers, text } = await fetchWhole(server, path, timeoutMs, init).catch((error) => {
    const cause = messageOf((error instanceof Error && error.cause) || error);
    throw new RequestError(`${endpoint} failed: ${blankKey(server, cause)}`);
  });
  const answered = `${endpoint} answered ${status}`;
  if (text === undefined) {
    throw new RequestError(`${answered} with over ${MAX_REPLY_BYTES} bytes`, { path, status, fault: "size" });
  }
  const body = blankKey(server, text);
  if (status >= 300) {
    const retryAfterMs = Math.min((Number(headers.get("retry-after")) || 0) * 1000, MAX_RETRY_AFTER_MS);
    throw new RequestError(body ? `${answered}: ${excerpt(body)}` : answered, { path, status, retryAfterMs });
  }
  if (nestsDeeperThan(MAX_DEPTH, body)) {
    throw new RequestError(`${answered}, nested over ${MAX_DEPTH} levels deep`, {
      path,
      status,
      fault: "size",
    });
  }
  return { status, headers, body };
}

/** `text` is missing when the reply is too large. */
async function fetchWhole(
  server: GameServer,
  path: string,
  timeoutMs: number,
  init: Sending,
): Promise<Omit<Exchange, "body"> & { text?: string }> {
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error("no answer in time"));
  let stopWatching = afterSilence(timeoutMs, giveUp);
  init.signal?.addEventListener("abort", giveUp);
  try {
    const { status, headers, body } = await open(server, path, { ...init, signal: controller.signal });
    stopWatching();
    stopWatching = afterSilence(BODY_TIMEOUT_MS, giveUp);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) return { status, headers };
      chunks.push(chunk);
    }
    return { status, headers, text: new TextDecoder().decode(Buffer.concat(chunks)) };
  } finally {
    stopWatching();
    init.signal?.removeEventListener("abort", giveUp);
  }
}
