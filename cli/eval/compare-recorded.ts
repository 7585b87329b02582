import { uniq } from "es-toolkit";
import {
  openTurnPool,
  type Profits,
  type RecordedComparison,
  summariseRecorded,
  turnsOf,
} from "../../evals/compare/recorded/estimate.ts";
import { type TurnEstimate, WORLDS } from "../../evals/compare/recorded/turn.ts";
import { readPastGames } from "../../evals/past/read.ts";
import { digestOf } from "../../evals/results/code.ts";
import { tabulate } from "../../evals/table.ts";
import { UserError } from "../../game/errors.ts";
import { printable } from "../../game/text.ts";
import { warn } from "../terminal.ts";
import type { CompareOptions } from "./compare.ts";
import { sourcesTable, span } from "./compare-text.ts";
import { money, signed } from "./format.ts";
import type { Outcome } from "./keep.ts";
import { withPool } from "./series.ts";

function sentenceFor({ verdict, difference, turns }: RecordedComparison, { a, b }: CompareOptions): string {
  const where =
    turns.length === 1 ? `in recorded turn ${turns[0]?.turn}` : `over these ${turns.length} recorded turns`;
  const gap = `${money(Math.abs(difference.mid))} ${difference.mid < 0 ? "less" : "more"}`;
  const estimate = `it would have earned an estimated ${gap} (${span(difference)})`;
  return printable(
    verdict === "unclear"
      ? `It is unclear whether ${b} is better than ${a} ${where}: ${estimate}.`
      : `${b} is ${verdict} than ${a} ${where}: ${estimate}.`,
  );
}

function turnsTable({ turns, ...total }: RecordedComparison): string {
  const hasGames = turns.some(({ game }) => game > 1);
  const cells = ({ a, b, difference }: Profits): string[] => [
    ...[a, b].map((profit) => `${money(profit.mid)}\n${span(profit, money)}`),
    `${signed(difference.mid)}\n${span(difference)}`,
  ];
  const rows = turns.map((one) => [
    hasGames ? `${one.game}/${one.turn}` : String(one.turn),
    one.observed === null ? "unknown" : money(one.observed),
    ...cells(one),
  ]);
  const head = [hasGames ? "Game/turn" : "Turn", "Observed", "A, estimated", "B, estimated", "B less A"];
  return tabulate(head, turns.length > 1 ? [...rows, ["All", "", ...cells(total)]] : rows);
}

export async function compareOnRecorded(path: string, options: CompareOptions): Promise<Outcome | undefined> {
  const { a, b, turn: chosen, seed, workers } = options;
  const warnings: string[] = [];
  const all = turnsOf(
    readPastGames(path, (message) => warnings.push(message), options),
    seed,
  );
  warnings.forEach(warn);
  const turns = all.filter(({ turn }) => chosen === undefined || turn.record.turn === chosen);
  if (turns.length === 0) {
    const numbers = uniq(all.map(({ turn }) => turn.record.turn)).join(", ");
    throw new UserError(
      `${path} holds no finished turn ${chosen} with the rivals' menus. It has ${numbers}.`,
    );
  }

  const estimates: TurnEstimate[] = [];
  await withPool(openTurnPool, { games: turns.length, workers, unit: "turns" }, async (pool, step) => {
    for await (const estimate of pool.map(turns.map((turn) => ({ ...turn, strategies: [a, b] as const })))) {
      estimates.push(estimate);
      step();
    }
  });
  if (estimates.length === 0) return undefined;

  const comparison = summariseRecorded(turns, estimates);
  const sentence = sentenceFor(comparison, options);
  const seat = turns[0]?.turn.record.ourId;
  return {
    // Of the turns, since a data folder holds much else that changes.
    files: { [path]: digestOf(all.map(({ turn }) => JSON.stringify(turn))) },
    headline: sentence,
    text: `A: ${printable(a)}
B: ${printable(b)}
Profit in seat ${seat}, against the rivals' recorded menus:
${turnsTable(comparison)}
${sourcesTable(comparison.sources)}

These are estimates: nobody played them. Each turn starts from the recorded past, and is played in ${WORLDS} worlds drawn from what the game's data supports. The ranges are for 95%, and include the luck of the customers.

${sentence}`,
    report: {
      sentence,
      isEstimate: true,
      ...comparison,
      a: { strategy: a, profit: comparison.a },
      b: { strategy: b, profit: comparison.b },
      warnings,
      settings: { on: path, turn: chosen ?? null, seat, seed, worlds: WORLDS },
    },
  };
}
