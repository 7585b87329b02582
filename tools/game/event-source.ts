import { EventSource, type FetchLike, type ReaderLike } from "eventsource";
import { type GameServer, open, type Reply } from "./http.ts";
import { blankKey, MAX_EVENT_BYTES } from "./intake.ts";
import { RequestError } from "./request-error.ts";

interface Handlers {
  onOpen(): void;
  /** Gets each message, whatever its SSE name, with the key blanked. */
  onData(data: string): void;
  /** `hasEnded`: the server closed the stream in good order. */
  onError(error: Error, hasEnded: boolean): void;
}

/** One connection to the server's events. The result closes it. */
export function openEventSource(server: GameServer, { onOpen, onData, onError }: Handlers): () => void {
  const path = `/events/${server.restaurantId}`;
  let hasEnded = false;
  let unparsedBytes = 0;

  async function* metered(body: Reply["body"]): AsyncGenerator<Uint8Array, undefined> {
    for await (const chunk of body ?? []) {
      unparsedBytes += chunk.length;
      if (unparsedBytes > MAX_EVENT_BYTES) throw new Error(`an event is over ${MAX_EVENT_BYTES} bytes`);
      yield chunk;
    }
    hasEnded = true;
  }
  const fetchStream: FetchLike = async (url, { headers, signal }) => {
    const reply = await open(server, path, { headers, signal });
    const chunks = metered(reply.body);
    const reader: ReaderLike = {
      read: () =>
        chunks.next().then((next) => (next.done ? { done: true } : { done: false, value: next.value })),
      cancel: async () => void chunks.return(undefined),
    };
    const { status } = reply;
    return {
      status,
      headers: reply.headers,
      url: String(url),
      redirected: false,
      body: { getReader: () => reader },
    };
  };

  const source = new EventSource(server.url, { fetch: fetchStream });
  source.onopen = onOpen;
  source.onerror = ({ code: status, message = "it ended" }) => {
    const cause = blankKey(server, message);
    const problem = status ? `answered ${status}${status === 200 ? `: ${cause}` : ""}` : `failed: ${cause}`;
    onError(new RequestError(`GET ${path} ${problem}`, { path, status }), hasEnded);
  };
  // `onmessage` would miss a message that has a name, and a listener must know the name in advance.
  source.dispatchEvent = (event) => {
    if ("data" in event) {
      unparsedBytes = 0;
      onData(blankKey(server, String(event.data)));
    }
    return true;
  };
  // `eventsource` sets its own timer to reconnect right after it reports an error.
  return () => queueMicrotask(() => source.close());
}
