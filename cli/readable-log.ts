import { prettyFactory } from "pino-pretty";
import { printable } from "../game/text.ts";

const pretty = prettyFactory({
  singleLine: true,
  colorize: process.stderr.hasColors(),
  translateTime: "SYS:HH:MM:ss",
});

/** A line of the JSON log, for a person at a terminal. */
export function readable(line: string): string {
  // JSON escapes most control characters, but not all that a terminal obeys.
  return pretty(printable(line));
}
