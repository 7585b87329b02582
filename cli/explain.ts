import wrapAnsi from "wrap-ansi";
import { printable } from "../game/text.ts";
import { explain, type Question } from "../tools/explain/explain.ts";
import { openArchive } from "./archive.ts";
import { linesOf } from "./explain-text.ts";

const HANG = "    ";

interface ExplainOptions extends Question {
  readonly game?: number;
  readonly json?: boolean;
}

export function printExplanation({ game, json, ...question }: ExplainOptions): void {
  const explanation = openArchive().read(game, (stored) => explain(stored, question));
  console.log(
    json ? terminalSafeJson(explanation) : linesOf(explanation).map(printable).map(fitted).join("\n"),
  );
}

/** In a pipe a line stays whole, so that it can be searched for. */
function fitted(line: string): string {
  const { columns } = process.stdout;
  if (!columns || line.length <= columns) return line;
  const [first = "", ...rest] = wrapAnsi(line, columns - HANG.length, { hard: true, trim: false }).split(
    "\n",
  );
  return [first, ...rest.map((part) => HANG + part.trimStart())].join("\n");
}

/** JSON leaves some characters as they are that a terminal obeys. Escaped, they parse to the same text. */
function terminalSafeJson(value: object): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/gu, (character) =>
    printable(character) === character ? character : character.split("").map(escaped).join(""),
  );
}
