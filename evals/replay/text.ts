import { printable } from "../../game/text.ts";

export { tabulate } from "../table.ts";

export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "-" : Math.round(value).toLocaleString("en-US");
}

/** Someone else's text, safe for a terminal and short enough for a line. */
export function excerpt(text: string, length = 70): string {
  const line = printable(text);
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
