import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { FORMAT_VERSION } from "../../graph/recording/format.ts";
import { createTape, type RecordingOptions } from "../../graph/recording/tape.ts";
import { laneOf } from "../../nodes/messages.ts";
import { only, type Stretch } from "./recording.ts";

/** Lets `record` write one recording, and keeps it at `path`, whose name ends in `.jsonl.br`. */
export async function recordTo(
  path: string,
  record: (options: RecordingOptions) => Promise<unknown>,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "opuscoli-recording-"));
  try {
    await record({ folder, maxBytes: 2 ** 30, secrets: [] });
    copyFileSync(join(folder, readdirSync(folder)[0] ?? ""), path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Records a part of a recording again, in today's format, so that it replays alone. */
export function writeStretch({ header, entries }: Stretch, options: RecordingOptions): Promise<void> {
  const tape = createTape(options, pino({ level: "silent" }));
  const runs = only(entries, "run");
  const numbers = new Map(
    runs.flatMap((run, index) =>
      [run, ...run.steps, ...run.replies].map((part) => [part as object, index + 1]),
    ),
  );
  tape.startFile({ ...header, version: FORMAT_VERSION });
  for (const entry of entries) {
    const [at, run] = [entry.at - header.startedAt, numbers.get(entry)];
    if (entry.kind === "tables") tape.write((store) => ({ ...entry, at, chunks: entry.chunks.map(store) }));
    if (run === undefined) continue;
    if (entry.kind === "step") tape.write(() => ({ ...entry, at, run }));
    if (entry.kind === "reply") {
      const { kind, key, value, error, modelCalls } = entry;
      tape.write((store) => ({
        kind,
        at,
        run,
        request: store(JSON.parse(key)),
        value: value === undefined ? value : store(value),
        error,
        modelCalls: modelCalls.map(store),
      }));
    }
    if (entry.kind !== "run") continue;
    const { kind, turn, phase, events, end } = entry;
    const heard = entry.heard.map((event) => events.indexOf(event));
    tape.write((store) => ({
      kind,
      at,
      run,
      lane: laneOf(events) ?? "",
      turn,
      phase,
      events: events.map(store),
      heard,
    }));
    if (end)
      tape.write((store) => ({
        kind: "done",
        at,
        run,
        followUps: end.followUps.map(store),
        decisions: end.decisions.map(store),
        results: end.results,
      }));
  }
  return tape.close();
}
