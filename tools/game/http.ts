import { messageOf } from "../../game/errors.ts";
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
export type Send = (url: string, init: Sending) => Promise<Reply>;

export interface GameServer {
  readonly url: string;
  readonly apiKey: string;
  readonly restaurantId: number;
  readonly fetch: Send;
}

/** The largest real reply, the market's history, is 1 MB. */
export const MAX_REPLY_BYTES = 32 * 1024 * 1024;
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
): Promise<{ response: Reply; body: string }> {
  const endpoint = `${init.method ?? "GET"} ${path}`;
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error("no answer in time"));
  let stopWatching = afterSilence(timeoutMs, giveUp);
  init.signal?.addEventListener("abort", giveUp);
  try {
    const response = await open(server, path, { ...init, signal: controller.signal });
    stopWatching();
    stopWatching = afterSilence(BODY_TIMEOUT_MS, giveUp);
    const body = await readBody(endpoint, response);
    if (response.status < 300) return { response, body };
    const { status, headers } = response;
    const retryAfterMs = Math.min((Number(headers.get("retry-after")) || 0) * 1000, MAX_RETRY_AFTER_MS);
    throw new RequestError(`${endpoint} answered ${status}`, { status, retryAfterMs });
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError(
      `${endpoint} failed: ${messageOf((error instanceof Error && error.cause) || error)}`,
    );
  } finally {
    stopWatching();
    init.signal?.removeEventListener("abort", giveUp);
  }
}

async function readBody(endpoint: string, response: Reply): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES)
      throw new RequestError(`${endpoint} answered with over ${MAX_REPLY_BYTES} bytes`, { fault: "size" });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
