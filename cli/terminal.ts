import { stripVTControlCharacters } from "node:util";
import { type Options, SingleBar } from "cli-progress";
import wrapAnsi from "wrap-ansi";
import { printable } from "../game/text.ts";

/** Tables, and commands that a person may copy. */
const UNBREAKABLE = /^\s*[$┌├│└]/;
/** An indent or short labels, set off by several spaces, and the bar that marks a quotation. */
const LABELS = /^(?:.{0,22} {2}(?=\S))?(?:\| )?/;

function wrapLine(line: string, columns: number): string {
  const plain = stripVTControlCharacters(line);
  if (plain.length <= columns || UNBREAKABLE.test(plain)) return line;
  const [labels = ""] = LABELS.exec(plain) ?? [];
  // Only labels are ever coloured.
  const start = line.length - plain.length + labels.length;
  // Indented text may be someone else's, so even one long word of it never reaches the margin.
  const text = wrapAnsi(line.slice(start), Math.max(20, columns - labels.length), { hard: labels !== "" });
  return line.slice(0, start) + text.replaceAll("\n", `\n${" ".repeat(labels.length)}`);
}

/** Breaks long lines between words, and indents what runs over to where the line's own text began. */
export function wrap(text: string, columns: number | undefined): string {
  return columns ? text.replace(/.+/g, (line) => wrapLine(line, columns)) : text;
}

/** Prints text for a person: wrapped on a terminal, and as it is in a pipe. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${wrap(text, stream.columns)}\n`);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  print(`warning: ${printable(message)}`, process.stderr);
}

/** A bar on standard error that is gone when it stops. */
export function createProgressBar(format: string, options?: Options): SingleBar {
  // By default the bar turns the terminal's own wrapping off, and Ctrl-C would leave it so.
  return new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true, ...options });
}
