import { delay } from "es-toolkit";
import pRetry from "p-retry";
import type { Logger } from "pino";
import type { AnyEvent, GameEvent } from "../../game/events.ts";
import type { Notify } from "../../memory/notices.ts";
import { decodeEvent } from "./decode-event.ts";
import { openEventSource } from "./event-source.ts";
import type { GameServer } from "./http.ts";
import { afterSilence } from "./silence.ts";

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
  onUnknownPhase(name: string): void;
  /** Hears of each event that could not be read. Without it, each is logged. */
  readonly notify?: Notify;
  /** An event that could not be read looked like one that moves the game on. */
  onGarbledPhase(): void;
  /** `hasEnded`: the server closed the stream in good order, as it does when the game is over. */
  onDrop(error: Error, hasEnded: boolean): void;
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

  const notify: Notify = listener.notify ?? (({ text }) => log.warn(text));

  function hear(data: string): GameEvent | undefined {
    const decoded = decodeEvent(data);
    if (decoded.kind === "known") return decoded.event;
    if (decoded.kind === "unknown") listener.onUnknownEvent?.(decoded.event);
    else if (decoded.kind === "unknown phase") listener.onUnknownPhase(decoded.name);
    else {
      notify(decoded.notice);
      if (decoded.mayMoveTheGame) listener.onGarbledPhase();
    }
    return undefined;
  }

  /** One connection. It rejects, so that we back off, when no stream opens or the server ends it unused. */
  function connect(resolve: () => void, reject: (error: Error) => void): void {
    let isOpen = false;
    let hasSpoken = false;
    let lastHeartbeat: number | undefined;
    let stopWatching: (() => void) | undefined;

    function end(error: Error, hasEnded = false): void {
      stopWatching?.();
      signal.removeEventListener("abort", stop);
      close();
      if (!signal.aborted) listener.onDrop(error, hasEnded);
      if (isOpen && (hasSpoken || !hasEnded)) resolve();
      else reject(error);
    }
    const stop = (): void => end(new Error("stopped"));

    function watch(): void {
      stopWatching?.();
      const limit = isOpen ? silenceMs() : Math.min(silenceMs(), 5000);
      stopWatching = afterSilence(limit, () => {
        // The limit may be too short for this server, so it grows until a heartbeat is heard again.
        if (isOpen && lastHeartbeat === undefined) heartbeatGaps = [Math.min(limit, USUAL_HEARTBEAT_MS)];
        end(new Error(`silent for ${Math.round(limit)} ms`));
      });
    }

    function onData(data: string): void {
      hasSpoken ||= data !== "connected";
      const event = data === "connected" ? undefined : hear(data);
      if (event?.type === "heartbeat") {
        const gap = performance.now() - (lastHeartbeat ?? Infinity);
        if (gap > ECHO_MS) heartbeatGaps = [...heartbeatGaps.slice(-3), gap];
        lastHeartbeat = performance.now();
        listener.onHeartbeat?.(heartbeatMs());
      }
      if (event?.type === "raggio_cosmico") log.info(event.data, "the server is about to end the stream");
      if (event) listener.onEvent(event);
      watch();
    }

    function onOpen(): void {
      isOpen = true;
      watch();
      listener.onOpen();
    }

    const close = openEventSource(server, { onOpen, onData, onError: end });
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
