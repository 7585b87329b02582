import Table from "cli-table3";
import { BEST_FIXED } from "../evals/tournament/hindsight.ts";
import type { Interval, Score, Summary } from "../evals/tournament/summary.ts";
import { printable } from "../game/text.ts";

const money = (value: number): string => Math.round(value).toLocaleString("en-US");
const times = (value: number): string => value.toFixed(2);
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

function cell(interval: Interval | null, format: (value: number) => string, gap = "\n"): string {
  if (!interval) return "-";
  const { value, low, high } = interval;
  return low === null || high === null
    ? format(value)
    : `${format(value)}${gap}(${format(low)} to ${format(high)})`;
}

function tabulate(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

function overallRows({ name, profit, drawn, expected, firstPlaces, games, inStock }: Score): string[] {
  return [
    printable(name),
    cell(profit, money),
    cell(drawn.champion, times),
    cell(drawn.bestFixed, percent),
    cell(expected.bestFixed, percent),
    `${firstPlaces}/${games}`,
    inStock === null ? "-" : percent(inStock),
  ];
}

export function describeTournament({ overall, families }: Summary): string {
  const isEntrant = ({ name }: Score): boolean => name !== BEST_FIXED;
  const byFamily = Object.entries(families).map(([family, scores]) => [
    family,
    String(scores[0]?.games),
    ...scores
      .filter(isEntrant)
      .map(({ expected }) => cell(expected.bestFixed, (value) => (100 * value).toFixed(0), " ")),
  ]);
  const [leader] = overall;
  return `${tabulate(["Strategy", "Mean profit", "× champion", "Of best fixed", "The same, expected", "First", "In stock"], overall.map(overallRows))}

${leader?.name} reaches ${cell(leader?.drawn.target ?? null, percent, " ")} of the target: twice the champion, or 95% of the best fixed policy where that is less.

Expected profit as a percentage of the best fixed policy's:
${tabulate(["Family", "Games", ...overall.filter(isEntrant).map(({ name }) => printable(name))], byFamily)}

Ratios are geometric means, with 95% bootstrap intervals, over the games in which the yardstick made 1,000 or more.
"Expected" takes the luck out of the orders. "In stock" is the share of orders served where supply is ample.`;
}
