import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { attempt, delay } from "es-toolkit";
import type { Logger } from "pino";
import { z } from "zod";
import { throttleLog } from "../../memory/throttle-log.ts";
import { Alert } from "./alert.ts";
import { Change, type Delivery } from "./webhook.ts";

/** While the webhook is dead, older changes than these are forgotten. */
const MAX_UNSENT = 50;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [500, 30_000];
const MAX_RETRY_AFTER_MS = 600_000;

const Stored = z.object({ up: z.array(Alert), unsent: z.array(Change) });

/** Tells a webhook of changes, in order and in the background. */
export interface Outbox {
  /** The alerts that have started and not cleared, by this process or an earlier one. */
  readonly up: ReadonlyMap<string, Alert>;
  add(alert: Alert, status: Change["status"]): void;
  /** Resolves when nothing is left to send. */
  drained(): Promise<void>;
}

/** The file at `path` lets a restart repeat nothing, and send what is left. It never holds the address. */
export function openOutbox(
  path: string,
  post: (change: Change) => Promise<Delivery>,
  signal: AbortSignal,
  log: Logger,
): Outbox {
  const [, stored] = attempt(() => Stored.parse(JSON.parse(readFileSync(path, "utf8"))));
  const up = new Map(stored?.up.map((alert) => [alert.id, alert]));
  const unsent = stored?.unsent ?? [];
  const warn = throttleLog((cause: string) =>
    log.warn({ cause }, "an alert did not reach ALERT_WEBHOOK_URL; play goes on"),
  );

  function save(): void {
    unsent.splice(0, unsent.length - MAX_UNSENT);
    const [error] = attempt(() => {
      writeFileSync(`${path}.new`, JSON.stringify({ up: [...up.values()], unsent }));
      renameSync(`${path}.new`, path);
    });
    if (error) log.warn({ err: error }, "cannot store the alerts, so a restart may repeat them");
  }

  async function drain(): Promise<void> {
    let retryMs = FIRST_RETRY_MS;
    while (!signal.aborted) {
      // It leaves the file before it is sent, so that a kill in between cannot make it come twice.
      const change = unsent.shift();
      if (!change) return;
      save();
      const delivery = await post(change);
      if (delivery.status !== "sent") warn(delivery.cause);
      if (delivery.status !== "retry") continue;
      unsent.unshift(change);
      save();
      await delay(Math.max(retryMs, Math.min(delivery.afterMs, MAX_RETRY_AFTER_MS)), { signal }).catch(
        () => {},
      );
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    }
  }

  let draining = drain();
  return {
    up,
    add(alert, status) {
      if (status === "started") up.set(alert.id, alert);
      else up.delete(alert.id);
      unsent.push({ ...alert, status, at: new Date().toISOString() });
      save();
      draining = draining.then(drain);
    },
    drained: () => draining,
  };
}
