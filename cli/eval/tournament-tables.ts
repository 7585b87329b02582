import { tabulate } from "../../evals/table.ts";
import { BEST_FIXED } from "../../evals/tournament/hindsight.ts";
import type { Interval, Score, Summary } from "../../evals/tournament/summary.ts";
import { printable } from "../../game/text.ts";
import { money, percent, signed } from "./format.ts";

function cell(interval: Interval | null | undefined, format: (value: number) => string, gap = "\n"): string {
  if (!interval) return "-";
  const { value, low, high } = interval;
  return low === null || high === null
    ? format(value)
    : `${format(value)}${gap}(${format(low)} to ${format(high)})`;
}

type Column = readonly [head: string, cell: (score: Score) => string];

const YARDSTICKS: readonly Column[] = [
  ["× champion", ({ drawn }) => cell(drawn.champion, (value) => value.toFixed(2))],
  ["Of best fixed,\nexpected", ({ expected }) => cell(expected.bestFixed, percent)],
];
const share = (value: number | null): string => (value === null ? "-" : percent(value));

function overallTable(overall: readonly Score[], hasYardsticks: boolean): string {
  const paired: Column = [
    `Paired with\n${printable(overall[0]?.name ?? "")}, expected`,
    (score) => cell(score.paired?.expected, signed),
  ];
  const columns: Column[] = [
    ["Strategy", ({ name }) => printable(name)],
    ["Mean profit", ({ profit }) => cell(profit, money)],
    ...(overall.length > 1 ? [paired] : []),
    ...(hasYardsticks ? YARDSTICKS : []),
    ["First", ({ firstPlaces, games }) => `${firstPlaces}/${games}`],
    [
      "In stock\n(after turn 1)",
      (score) => `${share(score.inStock)}\n(${share(score.inStockAfterFirstTurn)})`,
    ],
  ];
  return tabulate(
    columns.map(([head]) => head),
    overall.map((score) => columns.map(([, cellOf]) => cellOf(score))),
  );
}

function familyTable({ overall, families }: Summary): string {
  const isEntrant = ({ name }: Score): boolean => name !== BEST_FIXED;
  const rows = Object.entries(families).map(([family, scores]) => [
    family,
    String(scores[0]?.games),
    ...scores
      .filter(isEntrant)
      .map(({ expected }) => cell(expected.bestFixed, (value) => (100 * value).toFixed(0), " ")),
  ]);
  return `Expected profit as a percentage of the best fixed policy's:
${tabulate(["Family", "Games", ...overall.filter(isEntrant).map(({ name }) => printable(name))], rows)}

Ratios are geometric means over the games in which the yardstick made 1,000 or more.`;
}

function meetingsTable({ overall, families }: Summary): string {
  const heads = overall.flatMap(({ name, ahead }) =>
    Object.keys(ahead)
      .sort()
      .map((opponent) => `${printable(name)} ahead\nof ${printable(opponent)}`),
  );
  const rows = Object.entries({ ...families, "all games": overall }).map(([family, scores]) => [
    family,
    ...scores.flatMap(({ ahead, games }) =>
      Object.keys(ahead)
        .sort()
        .map((opponent) => `${ahead[opponent]}/${games}`),
    ),
  ]);
  return `${tabulate(["Family", ...heads], rows)}\n`;
}

export function describeTournament(summary: Summary): string {
  const hasYardsticks = summary.overall.some(({ name }) => name === BEST_FIXED);
  return `${overallTable(summary.overall, hasYardsticks)}

${hasYardsticks ? familyTable(summary) : meetingsTable(summary)}
Brackets hold 95% bootstrap intervals. "Paired" is the difference in profit, game by game. "Expected" takes the luck out of the customers' choices. "In stock" is the share of orders served where supply is ample.`;
}
