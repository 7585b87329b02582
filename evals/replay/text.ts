import Table from "cli-table3";
import { printable } from "../../game/text.ts";

export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "-" : Math.round(value).toLocaleString("en-US");
}

/** Someone else's text, safe for a terminal and short enough for a line. */
export function excerpt(text: string, length = 70): string {
  const line = printable(text);
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

export function tabulate(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}
