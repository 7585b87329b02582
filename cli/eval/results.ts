import { existsSync } from "node:fs";
import { omit } from "es-toolkit";
import { type Kept, listResults, readResult } from "../../evals/results/store.ts";
import { printable } from "../../game/text.ts";
import { print, printJson, warn } from "../terminal.ts";
import { runCompare } from "./compare.ts";
import { dataDir, type Eval, runAndKeep } from "./keep.ts";
import { runTournament } from "./tournament.ts";
import { runTune } from "./tune.ts";

interface Options {
  readonly json?: boolean;
  readonly workers?: number;
}

const EVALS = { compare: runCompare, tune: runTune, tournament: runTournament };

function describe(id: number, { date, command, code, options, isInterrupted }: Kept): string {
  const when = `${date.slice(0, 16).replace("T", " ")} UTC`;
  const parts = [
    `${id}. ${command}`,
    when,
    `seed ${options.seed}`,
    `version ${code.version}`,
    code.commit,
    isInterrupted && "interrupted",
  ];
  return printable(parts.filter(Boolean).join(", "));
}

export function evalResults(id: number | undefined, { json }: Options): void {
  const show = (value: unknown, text: string): void => (json ? printJson(value) : print(text));
  if (id === undefined) {
    const all = listResults(dataDir(), warn);
    const lines = all.map((kept) => `${describe(kept.id, kept)}\n   ${printable(kept.headline)}`);
    const none = "No result is kept yet. eval compare, eval tune and eval tournament keep theirs.";
    show(
      all.map((kept) => omit(kept, ["text", "report"])),
      lines.join("\n") || none,
    );
  } else {
    const kept = readResult(dataDir(), id);
    const settings = Object.entries(kept.options).map(([name, value]) => `${name} ${value}`);
    const lines = [describe(id, kept), `Settings: ${settings.join(", ")}`, "", ...kept.text.split("\n")];
    show({ id, ...kept }, lines.map(printable).join("\n"));
  }
}

export async function evalRepeat(id: number, options: Options): Promise<void> {
  const keepIn = dataDir();
  const before = readResult(keepIn, id);
  if (existsSync(before.folder)) process.chdir(before.folder);
  const run = EVALS[before.command] as Eval<Options>;
  const now = await runAndKeep(before.command, run, { ...before.options, ...options }, keepIn);
  if (!now || now.isInterrupted) return;

  const changed = Object.keys(before.files).filter((path) => now.files[path] !== before.files[path]);
  if (now.code.digest !== before.code.digest) changed.unshift("Opuscoli's code");
  const isSame = JSON.stringify(now.report) === JSON.stringify(before.report);
  const lines = [
    isSame
      ? `This is the same as result ${id}.`
      : `This differs from result ${id}, which said: ${before.headline}`,
    ...(before.isInterrupted ? ["That run was interrupted."] : []),
    ...(changed.length > 0 ? [`Changed since then: ${changed.join(", ")}.`] : []),
  ];
  print(lines.map(printable).join("\n"), options.json ? process.stderr : process.stdout);
}
