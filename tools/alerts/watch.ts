import { mapValues, withTimeout } from "es-toolkit";
import type { Logger } from "pino";
import { messageOf } from "../../game/errors.ts";
import { createRedactor } from "../../game/text.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { throttleLog } from "../../memory/throttle-log.ts";
import type { Alert, WatchedGame } from "./alert.ts";
import { openOutbox } from "./outbox.ts";
import { alertsOf } from "./rules.ts";
import { post } from "./webhook.ts";

const [LOOK_MS, MIN_LOOK_MS] = [1000, 250];
/** An alert clears once it has been gone for this many looks' time, so that one which flickers is posted once. */
const LOOKS_TO_CLEAR = 2;
const LAST_WORDS_MS = 2000;

export interface WebhookOptions {
  readonly url: string;
  /** Where to remember what was posted. */
  readonly path: string;
  /** Never posted, even when the server repeats them. */
  readonly secrets: readonly (string | undefined)[];
}

export interface AlertWatcher {
  /** Looks now, and from then on by itself. Call it when the stream opens or drops, since a drop can be brief. */
  look(): void;
  /** Posts the error that ended play, and stops. */
  lastWords(error: unknown): Promise<void>;
}

/**
 * Posts each alert once as it starts, and once as it clears. Play never waits for it. It ends with `signal`, in
 * silence: a stop that a person asked for is no alert.
 */
export function watchAlerts(
  options: WebhookOptions,
  game: () => WatchedGame,
  signal: AbortSignal,
  log: Logger,
): AlertWatcher {
  const failed = new AbortController();
  const end = AbortSignal.any([signal, failed.signal]);
  const outbox = openOutbox(options.path, (change) => post(options.url, change), end, log);
  const redact = createRedactor(options.secrets);
  const warn = throttleLog((err: unknown) => log.warn({ err }, "cannot check the alerts; play goes on"));
  const lastSeen = new Map<string, number>();
  let timer: NodeJS.Timeout | undefined;

  function start({ level, ...words }: Alert): void {
    const alert = { level, ...mapValues(words, redact) };
    lastSeen.set(alert.id, Date.now());
    if (!outbox.up.has(alert.id)) outbox.add(alert, "started");
  }

  function look(): void {
    const everyMs = scaleToServerSpeed(game().liveState, LOOK_MS, MIN_LOOK_MS);
    clearTimeout(timer);
    if (end.aborted) return;
    timer = setTimeout(look, everyMs).unref();
    try {
      for (const alert of alertsOf(game(), Date.now())) start(alert);
      for (const alert of outbox.up.values()) {
        // The clock can be set back.
        if (Math.abs(Date.now() - (lastSeen.get(alert.id) ?? 0)) < LOOKS_TO_CLEAR * everyMs) continue;
        lastSeen.delete(alert.id);
        outbox.add(alert, "cleared");
      }
    } catch (error) {
      warn(error);
    }
  }

  return {
    look,
    async lastWords(error) {
      clearTimeout(timer);
      start({ id: "stopped", level: "critical", title: "The player has stopped", detail: messageOf(error) });
      await withTimeout(outbox.drained, LAST_WORDS_MS).catch(() => {});
      failed.abort();
    },
  };
}
