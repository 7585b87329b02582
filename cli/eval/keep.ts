import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { digestOf, runningCode } from "../../evals/results/code.ts";
import { type Kept, keepResult } from "../../evals/results/store.ts";
import { messageOf } from "../../game/errors.ts";
import { printable } from "../../game/text.ts";
import { parseSpec } from "../../strategy/parameters.ts";
import { loadSettings } from "../settings.ts";
import { print } from "../terminal.ts";
import { INTERRUPTED } from "./series.ts";

/** What an eval found: in one sentence, for a terminal, and as JSON. */
export type Outcome = Pick<Kept, "headline" | "text" | "report">;

/** There is no outcome when Ctrl-C came before the first results. */
export type Eval<Options> = (options: Options) => Promise<Outcome | undefined>;

export function dataDir(): string {
  return resolve(loadSettings().OPUSCOLI_DATA_DIR);
}

const PATH_OPTIONS = ["a", "b", "strategy", "rival", "recipes", "on"];

function filesIn(options: Record<string, unknown>): Kept["files"] {
  const specs = PATH_OPTIONS.flatMap((name) => options[name] ?? []);
  const paths = specs.map((spec) => parseSpec(String(spec)).source).filter((path) => existsSync(path));
  return Object.fromEntries(paths.map((path) => [path, digestOf([path])]));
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
  if (json) console.log(JSON.stringify(outcome.report, null, 2));
  else print(outcome.text);
  const kept: Kept = {
    format: 1,
    command,
    options,
    ...source,
    isInterrupted: process.exitCode === INTERRUPTED,
    ...outcome,
  };
  try {
    const id = keepResult(keepIn, kept);
    if (!json) print(`\nKept as result ${id}; "opuscoli eval repeat ${id}" runs it again.`);
  } catch (error) {
    console.error(`warning: the result was not kept: ${printable(messageOf(error))}`);
  }
  return kept;
}
