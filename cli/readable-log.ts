import { attempt, omit } from "es-toolkit";
import { prettyFactory } from "pino-pretty";
import { printable } from "../game/text.ts";
import { wrap } from "./terminal.ts";

const pretty = prettyFactory({
  singleLine: true,
  colorize: process.stderr.isTTY === true && process.stderr.hasColors(),
  translateTime: "SYS:HH:MM:ss",
});

/** The lines of a plan's explanation, the Evaluator's notes or a stack. Other values have none. */
function proseIn(value: unknown): string[] {
  const lines: unknown = typeof value === "string" ? value.split("\n") : value;
  const isSentence = (line: unknown): boolean => typeof line === "string" && /[.)]$/.test(line);
  return Array.isArray(lines) && lines.length > 1 && lines.some(isSentence) ? lines.map(String) : [];
}

/** A line of the JSON log, for a person at a terminal. Prose goes below its line. */
export function readable(line: string): string {
  // JSON escapes most control characters, but not all that a terminal obeys.
  const json = printable(line);
  // A key that was blanked out of a number leaves no JSON.
  const [, entry] = attempt((): Record<string, unknown> => JSON.parse(json));
  if (!entry) return `${json}\n`;
  const { msg = "", ...fields } = entry;
  const prose = Object.keys(fields).filter((name) => proseIn(fields[name]).length > 0);
  const below = prose.flatMap((name) => proseIn(fields[name])).map((text) => `  ${printable(text)}\n`);
  const head = pretty({ ...omit(fields, prose), msg: printable(String(msg)) });
  return head + wrap(below.join(""), process.stderr.columns);
}
