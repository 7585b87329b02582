import { attempt, mapValues, withTimeout } from "es-toolkit";
import type { Logger } from "pino";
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
  /** With the error that ended play, it posts that first. A stop that a person asked for is no alert. */
  stop(failure?: Error): Promise<void>;
}

/** Posts each alert once as it starts, and once as it clears. Play never waits for it. */
export function watchAlerts(options: WebhookOptions, game: () => WatchedGame, log: Logger): AlertWatcher {
  const end = new AbortController();
  const outbox = openOutbox(options.path, (change) => post(options.url, change), end.signal, log);
  const redact = createRedactor(options.secrets);
  const warn = throttleLog((err: unknown) => log.warn({ err }, "cannot check the alerts; play goes on"));
  const lastSeen = new Map<string, number>();
  let everyMs = LOOK_MS;
  let timer: NodeJS.Timeout | undefined;

  function start({ level, ...words }: Alert): void {
    const alert = { level, ...mapValues(words, redact) };
    lastSeen.set(alert.id, performance.now());
    if (!outbox.up.has(alert.id)) outbox.add(alert, "started");
  }

  function postChanges(watched: WatchedGame): void {
    everyMs = scaleToServerSpeed(watched.liveState, LOOK_MS, MIN_LOOK_MS);
    for (const alert of alertsOf(watched, Date.now())) start(alert);
    for (const alert of outbox.up.values()) {
      if (performance.now() - (lastSeen.get(alert.id) ?? -Infinity) < LOOKS_TO_CLEAR * everyMs) continue;
      lastSeen.delete(alert.id);
      outbox.add(alert, "cleared");
    }
  }

  function look(): void {
    clearTimeout(timer);
    const [error] = attempt(() => postChanges(game()));
    if (error) warn(error);
    timer = setTimeout(look, everyMs).unref();
  }

  return {
    look,
    async stop(failure) {
      clearTimeout(timer);
      if (failure) {
        start({ id: "stopped", level: "critical", title: "The player has stopped", detail: failure.message });
        await withTimeout(outbox.drained, LAST_WORDS_MS).catch(() => {});
      }
      end.abort();
    },
  };
}
