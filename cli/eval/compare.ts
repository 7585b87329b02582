import { compare } from "../../evals/compare/compare.ts";
import type { Verdict } from "../../evals/compare/sequential.ts";
import { openGamePool } from "../../evals/tournament/pools.ts";
import { UserError } from "../../game/errors.ts";
import { printable } from "../../game/text.ts";
import { comparisonTables, verdictSentence } from "./compare-text.ts";
import { type Outcome, runAndKeep } from "./keep.ts";
import { loadPlayers, type SeriesOptions, seriesOf, settingsOf, withPool } from "./series.ts";

export interface CompareOptions extends SeriesOptions {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  readonly on?: string;
  readonly turn?: number;
  readonly seat?: number;
  readonly failOn?: readonly Verdict[];
}

export async function runCompare(options: CompareOptions): Promise<Outcome | undefined> {
  const { a, b, games, on } = options;
  await loadPlayers([a, b]);
  if (on !== undefined) return (await import("./compare-recorded.ts")).compareOnRecorded(on, options);
  if (options.turn !== undefined || options.seat !== undefined)
    throw new UserError("--turn and --seat choose within recorded turns, so they need --on.");

  const series = await seriesOf(options);
  const comparison = await withPool(openGamePool, options, (pool, step) =>
    compare(pool, { series, strategies: [a, b], budget: games, onGame: step }),
  );
  if (!comparison) return undefined;
  const sentence = verdictSentence(comparison);
  return {
    headline: sentence,
    text: `A: ${printable(a)}\nB: ${printable(b)}\n${comparisonTables(comparison)}\n\n${sentence}`,
    report: { sentence, ...comparison, settings: { games, ...settingsOf(series) } },
  };
}

export async function evalCompare(options: CompareOptions): Promise<void> {
  const kept = await runAndKeep("compare", runCompare, options);
  const verdict = (kept?.report as { verdict: Verdict } | undefined)?.verdict;
  if (verdict && options.failOn?.includes(verdict)) process.exitCode ??= 1;
}
