import Table, { type HorizontalAlignment } from "cli-table3";
import { sum } from "es-toolkit";

/** A space on each side of a cell. */
const PADDING = 2;

/** A boxed table. Where it is wider than the terminal, the cells of its widest columns wrap at spaces. */
export function tabulate(
  head: readonly string[],
  rows: readonly (string | number)[][],
  colAligns: HorizontalAlignment[] = [],
  width = process.stdout.columns || Infinity,
): string {
  const longest = (separator: RegExp): number[] =>
    head.map((_, column) => {
      const parts = [head, ...rows].flatMap((row) => String(row[column] ?? "").split(separator));
      return PADDING + parts.reduce((most, part) => Math.max(most, part.length), 0);
    });
  const [colWidths, narrowest] = [longest(/\n/), longest(/\s/)];
  const slack = colWidths.map((full, column) => full - (narrowest[column] ?? 0));
  const borders = head.length + 1;
  const excess = sum(colWidths) + borders - width;
  for (let cut = 0; cut < excess && sum(slack) > 0; cut++) {
    const loosest = slack.indexOf(Math.max(...slack));
    slack[loosest] = (slack[loosest] ?? 0) - 1;
  }
  const table = new Table({
    head: [...head],
    colAligns,
    style: { head: [], border: [], compact: true },
    ...(excess > 0 && {
      wordWrap: true,
      colWidths: narrowest.map((least, column) => least + (slack[column] ?? 0)),
    }),
  });
  table.push(...rows);
  return table.toString();
}
