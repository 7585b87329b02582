import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Audit } from "../arena/rules/audit.ts";
import { auditsOf } from "../arena/rules/results.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";
import { type ServedArena, serveArena } from "../arena/server/serve.ts";
import { createStopwatch, type Stopwatch } from "./stopwatch.ts";

const built = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const CLI = built("../../bin/opuscoli.js");
const PROGRAMS = { opuscoli: [CLI, "play"], "bare loop": [built("./bare-loop.js")] };
export type Program = keyof typeof PROGRAMS;

/** Makes a child say how much memory it has and has had, when asked. */
const METER = `data:text/javascript,${encodeURIComponent(`
  const report = () => process.send({ peakMb: process.resourceUsage().maxRSS / 1024, nowMb: process.memoryUsage.rss() / 2 ** 20 });
  process.on("message", report).channel.unref();
`)}`;

export interface Usage {
  readonly peakMb: number;
  readonly nowMb: number;
}

export interface Heat {
  readonly laps: Stopwatch["laps"];
  readonly audits: Audit[];
  /** From the process's start to its open event stream. */
  readonly startUpMs: number;
  readonly peakMb: number;
}

export interface Sidelines {
  readonly arena: ServedArena;
  readonly dataDir: string;
  /** The settings that the program was given. */
  readonly env: NodeJS.ProcessEnv;
  usage(): Promise<Usage>;
}

/** Plays one program, in a process of its own, against an arena in this one. */
export async function runHeat(
  program: Program,
  options: ArenaOptions,
  watch?: (sidelines: Sidelines) => Promise<void>,
): Promise<Heat> {
  const { laps, onEvent, onCall } = createStopwatch(() => arena.game);
  let connectedAt = 0;
  const arena: ServedArena = await serveArena({
    ...options,
    onCall,
    onEvent(delivery, wasSent) {
      // The game starts as the seat connects.
      if (wasSent) connectedAt ||= performance.now();
      onEvent(delivery, wasSent);
    },
  });
  const { id = 0, key } = arena.seats[0] ?? {};
  const dataDir = mkdtempSync(join(tmpdir(), "opuscoli-bench-"));
  const env = {
    NODE_OPTIONS: process.env.NODE_OPTIONS,
    GAME_URL: arena.url,
    GAME_API_KEY: key,
    RESTAURANT_ID: String(id),
    GAME_READS_PER_SECOND: String(arena.readsPerSecond),
    OPUSCOLI_DATA_DIR: dataDir,
    LOG_LEVEL: "error",
  };
  const spawnedAt = performance.now();
  const child = spawn(process.execPath, ["--import", METER, ...PROGRAMS[program]], {
    env,
    cwd: dataDir,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exit = once(child, "exit");
  async function usage(): Promise<Usage> {
    child.send("usage");
    return (await once(child, "message"))[0];
  }

  try {
    const died = exit.then(([code]) =>
      Promise.reject(new Error(`${program} ended early, with code ${code}`)),
    );
    await Promise.race([
      died,
      Promise.all([arena.finished.then(() => delay(500)), watch?.({ arena, dataDir, env, usage })]),
    ]);
    const { peakMb } = await usage();
    return { laps, audits: auditsOf(arena.game, id), startUpMs: connectedAt - spawnedAt, peakMb };
  } finally {
    child.kill();
    await exit;
    await arena.close();
    rmSync(dataDir, { recursive: true });
  }
}
