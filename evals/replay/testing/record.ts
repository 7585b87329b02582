import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { STRATEGIES } from "../../../strategy/registry.ts";
import { generateRecipes } from "../../arena/recipes/generate.ts";
import { readBytes } from "../../files.ts";
import { play } from "../../testing/play.ts";
import { readRecording } from "../recording.ts";
import { replayRecording } from "../replay.ts";

export const SILENT = pino({ level: "silent" });
export const SMALL = { rivals: 8, recipes: generateRecipes(40) };

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "opuscoli-replay-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Plays a small virtual game, and records it in a folder that goes with the test. */
export async function record({ arena = {}, rig = (options) => options, ...options } = {}, settings = {}) {
  const folder = scratch();
  const game = await play({
    ...options,
    arena: { ...SMALL, ...arena },
    rig: (built, clock) => {
      const recording = { folder, maxBytes: 2 ** 28, secrets: [built.server.apiKey], ...settings };
      return rig({ ...built, recording }, clock);
    },
  });
  // The first file is unpacked, as it is while a player writes it, so that a test can edit its lines.
  const packed = join(folder, readdirSync(folder)[0] ?? "");
  const file = packed.replace(/\.br$/, "");
  if (file !== packed) {
    writeFileSync(file, readBytes(packed));
    rmSync(packed);
  }
  return { ...game, folder, file };
}

export function replay(path, strategy = STRATEGIES.adaptive) {
  return replayRecording(
    readRecording(path, () => {}),
    async () => strategy,
  );
}
