import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The real game's recordings are other people's data, so they live outside the project. */
export const RECORDINGS = resolve(import.meta.dirname, "../../../shared/recordings");
export const hasRecordings = existsSync(RECORDINGS);

export const recordedText = (path) => readFileSync(join(RECORDINGS, path), "utf8");
export const recorded = (path) => JSON.parse(recordedText(path));
export const recordedEvents = (path = "events.jsonl") =>
  recordedText(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
