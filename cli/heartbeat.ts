import { execFile } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import type { Logger } from "pino";
import { z } from "zod";
import { messageOf } from "../game/errors.ts";
import { throttleLog } from "../memory/throttle-log.ts";

const BEAT_MS = 2000;
/** A player that has not written for this long is wedged, or was killed. */
const SILENT_MS = 20_000;
/** Each beat overwrites the last in place, so it needs no room on the disk, and a reader never finds it empty. */
const BEAT_BYTES = 256;

const Beat = z.object({ at: z.number(), whyStuck: z.string().nullable() });

export interface Health {
  readonly ok: boolean;
  readonly detail: string;
}

const pathIn = (dataDir: string): string => join(dataDir, "player.heartbeat");

/** Shows that the event loop turns, and whether play goes on. Returns a function that stops it. */
export function startHeartbeat(dataDir: string, whyStuck: () => string | null, log: Logger): () => void {
  const path = pathIn(dataDir);
  const warn = throttleLog((err: unknown) => log.warn({ err }, "cannot report the player's health"));
  const complain = throttleLog((cause: string) => log.error({ cause }, "the player is stuck"));

  function beat(): void {
    const cause = whyStuck();
    if (cause) complain(cause);
    const text = JSON.stringify({ at: Date.now(), whyStuck: cause }).padEnd(BEAT_BYTES);
    const [error] = attempt(() =>
      writeFileSync(path, text, { flag: existsSync(path) ? "r+" : "w", mode: 0o600 }),
    );
    if (error) warn(error);
  }

  // Node cannot write to systemd's kind of socket, so systemd's own program does.
  function feedWatchdog(): void {
    if (!whyStuck()) execFile("systemd-notify", ["WATCHDOG=1"], (error) => error && warn(error));
  }

  beat();
  const watchdogMs = Number(process.env.WATCHDOG_USEC) / 1000;
  const timers = [
    setInterval(beat, BEAT_MS),
    ...(watchdogMs > 0 ? [setInterval(feedWatchdog, watchdogMs / 3)] : []),
  ];
  for (const timer of timers) timer.unref();
  return () => {
    timers.forEach(clearInterval);
    attempt(() => rmSync(path));
  };
}

export function healthOf(dataDir: string): Health {
  try {
    const { at, whyStuck } = Beat.parse(JSON.parse(readFileSync(pathIn(dataDir), "utf8")));
    const silentMs = Math.abs(Date.now() - at);
    if (silentMs > SILENT_MS)
      return {
        ok: false,
        detail: `The player has been silent for ${Math.round(silentMs / 1000)} s: it is wedged, or was killed.`,
      };
    return { ok: !whyStuck, detail: whyStuck ? `The player is stuck: ${whyStuck}.` : "The player is well." };
  } catch (error) {
    const isMissing = Object(error).code === "ENOENT";
    return {
      ok: false,
      detail: isMissing
        ? `No player is running in ${dataDir}.`
        : `Cannot read the player's heartbeat: ${messageOf(error)}.`,
    };
  }
}
