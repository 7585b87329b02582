import { delay } from "es-toolkit";
import { EventSource, type FetchLike, type ReaderLike } from "eventsource";
import pRetry from "p-retry";
import type { Logger } from "pino";
import { messageOf } from "../../game/errors.ts";
import { AnyEvent, type GameEvent, parseEvent } from "../../game/events.ts";
import { type GameServer, open, type Reply } from "./http.ts";
import { RequestError } from "./request-error.ts";
import { afterSilence } from "./silence.ts";

/** The largest real event, the auction's report, is 66 KB. */
export const MAX_EVENT_BYTES = 4 * 1024 * 1024;
const USUAL_HEARTBEAT_MS = 15_000;
const MISSED_HEARTBEATS = 2.5;
const MIN_SILENCE_MS = 750;
/** Two heartbeats this close were sent twice or held up on the way. */
const ECHO_MS = 20;
const RECONNECT_MS = 25;
/** Doubling would keep us away for up to twice as long as the server is. */
const BACKOFF = 1.4;

export interface StreamListener {
  /** The time between heartbeats, if an earlier run measured it. */
  readonly heartbeatMs?: number | null;
  onHeartbeat?(measuredMs: number | null): void;
  /** Events sent before this moment are lost. */
  onOpen(): void;
  onEvent(event: GameEvent): void;
  /** An event of a type that our schemas do not know. */
  onUnknownEvent?(event: AnyEvent): void;
  /** An event that could not be read looked like one that moves the game on. */
  onGarbledPhase(): void;
  onDrop(error: Error): void;
}

/** Follows the server's events until `signal` aborts, reconnecting for ever. */
export async function followEvents(
  server: GameServer,
  listener: StreamListener,
  signal: AbortSignal,
  log: Logger,
): Promise<void> {
  // Silence is judged against the heartbeat as measured, since a server may run faster than the real one.
  let heartbeatGaps: number[] = [];
  const heartbeatMs = (): number | null =>
    heartbeatGaps.length > 0 ? Math.max(...heartbeatGaps) : (listener.heartbeatMs ?? null);
  const silenceMs = (): number =>
    Math.max(MIN_SILENCE_MS, MISSED_HEARTBEATS * (heartbeatMs() ?? USUAL_HEARTBEAT_MS));

  /** One connection. It resolves when a stream that had opened ends, and rejects when none opens. */
  function connect(resolve: () => void, reject: (error: Error) => void): void {
    let isOpen = false;
    let unparsedBytes = 0;
    let lastHeartbeat: number | undefined;
    let stopWatching: (() => void) | undefined;

    function end(error: Error): void {
      stopWatching?.();
      signal.removeEventListener("abort", stop);
      // `eventsource` sets its own timer to reconnect right after it reports an error.
      queueMicrotask(() => source.close());
      if (!signal.aborted) listener.onDrop(error);
      if (isOpen) resolve();
      else reject(error);
    }
    const stop = (): void => end(new Error("stopped"));

    function watch(): void {
      stopWatching?.();
      const limit = isOpen ? silenceMs() : Math.min(silenceMs(), 5000);
      stopWatching = afterSilence(limit, () => {
        // The limit may be too short for this server, so it grows until a heartbeat is heard again.
        if (isOpen && !lastHeartbeat) heartbeatGaps = [Math.min(limit, USUAL_HEARTBEAT_MS)];
        end(new Error(`silent for ${Math.round(limit)} ms`));
      });
    }

    async function* metered(body: Reply["body"]): AsyncGenerator<Uint8Array, undefined> {
      for await (const chunk of body ?? []) {
        unparsedBytes += chunk.length;
        if (unparsedBytes > MAX_EVENT_BYTES) throw new Error(`an event is over ${MAX_EVENT_BYTES} bytes`);
        yield chunk;
      }
    }
    const fetchStream: FetchLike = async (url, { headers, signal }) => {
      const reply = await open(server, `/events/${server.restaurantId}`, { headers, signal });
      const chunks = metered(reply.body);
      const reader: ReaderLike = {
        read: () =>
          chunks.next().then((next) => (next.done ? { done: true } : { done: false, value: next.value })),
        cancel: async () => void chunks.return(undefined),
      };
      return {
        status: reply.status,
        headers: reply.headers,
        url: String(url),
        redirected: false,
        body: { getReader: () => reader },
      };
    };

    const source = new EventSource(server.url, { fetch: fetchStream });
    source.onerror = ({ code, message }) =>
      end(
        code
          ? new RequestError(`GET /events/${server.restaurantId} answered ${code}`, { status: code })
          : new Error(message ?? "it ended"),
      );
    source.onopen = () => {
      isOpen = true;
      watch();
      listener.onOpen();
    };
    source.onmessage = ({ data }) => {
      unparsedBytes = 0;
      const event = decode(data, listener, log);
      if (event?.type === "heartbeat") {
        const gap = Date.now() - (lastHeartbeat ?? Infinity);
        if (gap > ECHO_MS) heartbeatGaps = [...heartbeatGaps.slice(-3), gap];
        lastHeartbeat = Date.now();
        listener.onHeartbeat?.(heartbeatMs());
      }
      if (event) listener.onEvent(event);
      watch();
    };
    signal.addEventListener("abort", stop);
    watch();
  }

  try {
    for (;;) {
      await pRetry(() => new Promise<void>(connect), {
        retries: Infinity,
        minTimeout: RECONNECT_MS,
        factor: BACKOFF,
        maxTimeout: 2000,
        signal,
      });
      await delay(RECONNECT_MS, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function decode(data: string, listener: StreamListener, log: Logger): GameEvent | undefined {
  if (data === "connected") return undefined;
  try {
    const json = JSON.parse(data);
    const event = parseEvent(json);
    if (!event) listener.onUnknownEvent?.(AnyEvent.parse(json));
    return event;
  } catch (error) {
    log.warn(
      { text: data.slice(0, 200), cause: messageOf(error).slice(0, 200) },
      "skipped a malformed event",
    );
    if (data.slice(0, 50).includes("game_")) listener.onGarbledPhase();
    return undefined;
  }
}
