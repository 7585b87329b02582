import { stripVTControlCharacters } from "node:util";
import { type Options, SingleBar } from "cli-progress";
import { Help } from "commander";

/** Tables, and commands that a person may copy. */
const UNBREAKABLE = /^\s*[$┌├│└]/;
/** An indent, or up to two short labels that are set off by several spaces. */
const LABELS = /^(?:.{0,22} {2}(?=\S)| ?)/;

/** Breaks long lines between words, and indents what runs over to where the line's own text began. */
export function wrap(text: string, columns: number | undefined): string {
  if (!columns) return text;
  const help = new Help();
  function wrapLine(line: string, width: number): string {
    const plain = stripVTControlCharacters(line);
    if (plain.length <= width || UNBREAKABLE.test(plain)) return line;
    const indent = " ".repeat(LABELS.exec(plain)?.[0].length ?? 0);
    const [first = ""] = help.boxWrap(line, width).split("\n");
    const rest = help.boxWrap(line.slice(first.length).trim(), width - indent.length);
    return rest ? `${first}\n${rest.replace(/^/gm, indent)}` : first;
  }
  return text.replace(/.+/g, (line) => wrapLine(line, columns));
}

/** Prints text for a person: wrapped on a terminal, and as it is in a pipe. JSON goes by `console.log`. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${wrap(text, stream.columns)}\n`);
}

/** A bar on standard error that is gone when it stops. */
export function createProgressBar(format: string, options?: Options): SingleBar {
  // By default the bar turns the terminal's own wrapping off, and Ctrl-C would leave it so.
  return new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true, ...options });
}
