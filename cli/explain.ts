import { printable } from "../game/text.ts";
import { explain, type Question } from "../tools/explain/explain.ts";
import { openArchive } from "./archive.ts";
import { linesOf } from "./explain-text.ts";
import { print } from "./terminal.ts";

interface ExplainOptions extends Question {
  readonly game?: number;
  readonly json?: boolean;
}

export function printExplanation({ game, json, ...question }: ExplainOptions): void {
  const explanation = openArchive().read(game, (stored) => explain(stored, question));
  if (json) console.log(terminalSafeJson(explanation));
  else print(linesOf(explanation).map(printable).join("\n"));
}

/** JSON leaves some characters as they are that a terminal obeys. Escaped, they parse to the same text. */
function terminalSafeJson(value: object): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/gu, (character) =>
    printable(character) === character ? character : character.split("").map(escaped).join(""),
  );
}
