import { delay } from "es-toolkit";
import { turnsPlayed } from "../evals/arena/rules/results.ts";
import type { Arena } from "../evals/arena/server/arena.ts";
import { PHASES } from "../game/phases.ts";
import type { TurnSummary } from "../memory/tables/operating.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { createProgressBar } from "./terminal.ts";

const POLL_MS = 100;
/** How long the player gets to close the last turn's books, on a machine that may be busy. */
const LAST_BOOKS_MS = 20_000;
const FULL_LINE_COLUMNS = 110;

/** Shows progress on a terminal, and prints a line as each turn's books close, until the game ends. */
export async function followTurns(
  deps: Dependencies,
  { game }: Arena,
  print: (line: string) => void,
  signal: AbortSignal,
): Promise<TurnSummary[]> {
  const { turns } = game.state.setup;
  const bar = createProgressBar("{bar} turn {turn}: {phase}");
  const summaries: TurnSummary[] = [];
  let giveUpAt = Infinity;

  while (summaries.length < turns && Date.now() < giveUpAt && !signal.aborted) {
    const { turn, phase, isOver } = game.state;
    if (isOver) giveUpAt = Math.min(giveUpAt, Date.now() + LAST_BOOKS_MS);
    const done = (turnsPlayed(game) - 1) * PHASES.length + PHASES.indexOf(phase) + 1;
    if (bar.isActive) bar.update(done, { turn, phase });
    else if (turn > 0) bar.start(turns * PHASES.length, done, { turn, phase });

    await delay(POLL_MS);
    for (const summary of deps.memory.tables.turn_summary.find(
      {},
      { orderBy: "turnId", offset: summaries.length },
    )) {
      bar.stop();
      print(turnLine(summary));
      summaries.push(summary);
    }
  }
  bar.stop();
  return summaries;
}

function turnLine({
  turnId,
  dishesServed,
  dishesFailed,
  revenue,
  cost,
  margin,
  expectedMargin,
  balance,
}: TurnSummary): string {
  const money = (amount: number | null): string => (amount?.toLocaleString("en") ?? "?").padStart(7);
  const isWide = (process.stdout.columns || Infinity) >= FULL_LINE_COLUMNS;
  return [
    `Turn ${String(turnId).padStart(2)}`,
    `served ${String(dishesServed).padStart(3)} of ${String(dishesFailed === null ? "?" : dishesServed + dishesFailed).padEnd(3)}`,
    ...(isWide ? [`revenue ${money(revenue)}`, `cost ${money(cost)}`] : []),
    `profit ${money(margin)} (expected ${money(expectedMargin)})`,
    `balance ${money(balance)}`,
  ].join("  ");
}
