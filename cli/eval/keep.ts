import { statSync } from "node:fs";
import { resolve } from "node:path";
import { readBytes } from "../../evals/files.ts";
import { digestOf, runningCode } from "../../evals/results/code.ts";
import { type Kept, keepResult } from "../../evals/results/store.ts";
import { messageOf } from "../../game/errors.ts";
import { parseSpec } from "../../strategy/parameters.ts";
import { loadSetting } from "../settings.ts";
import { print, printJson, warn } from "../terminal.ts";
import { INTERRUPTED } from "./series.ts";

/** What an eval found: in one sentence, for a terminal, and as JSON. `files` adds digests of what it read. */
export type Outcome = Pick<Kept, "headline" | "text" | "report"> & Partial<Pick<Kept, "files">>;

/** There is no outcome when Ctrl-C came before the first results. */
export type Eval<Options> = (options: Options) => Promise<Outcome | undefined>;

export function dataDir(): string {
  return resolve(loadSetting("OPUSCOLI_DATA_DIR"));
}

const PATH_OPTIONS = ["a", "b", "strategy", "rival", "recipes"];

function filesIn(options: Record<string, unknown>): Kept["files"] {
  const specs = PATH_OPTIONS.flatMap((name) => options[name] ?? []);
  const paths = specs.map((spec) => parseSpec(String(spec)).source);
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return Object.fromEntries(files.map((path) => [path, digestOf([readBytes(path)])]));
}

/** Runs an eval, prints what it found, and keeps that in the data folder. */
export async function runAndKeep<Options extends { readonly json?: boolean }>(
  command: Kept["command"],
  run: Eval<Options>,
  given: Options,
  keepIn = dataDir(),
): Promise<Kept | undefined> {
  const { json, workers: _, ...options }: Record<string, unknown> = { ...given };
  // Taken first, since a person may go on editing while the games are played.
  const source = {
    folder: process.cwd(),
    date: new Date().toISOString(),
    code: runningCode(),
    files: filesIn(options),
  };
  const outcome = await run(given);
  if (!outcome) return undefined;
  const isInterrupted = process.exitCode === INTERRUPTED;
  const files = { ...source.files, ...outcome.files };
  const kept: Kept = { format: 1, command, options, ...source, isInterrupted, ...outcome, files };
  try {
    const id = keepResult(keepIn, kept);
    if (!json) print(`Kept as result ${id}; "opuscoli eval repeat ${id}" runs it again.\n`);
  } catch (error) {
    warn(`the result was not kept: ${messageOf(error)}`);
  }
  if (json) printJson(outcome.report);
  else print(outcome.text);
  return kept;
}
