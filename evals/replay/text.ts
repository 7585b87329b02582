import { printable } from "../../game/text.ts";

/** Someone else's text, safe for a terminal and short enough for a line. */
export function excerpt(text: string, length = 70): string {
  const line = printable(text);
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
