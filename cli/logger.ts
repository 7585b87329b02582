import { type Level, type Logger, pino } from "pino";
import { messageOf } from "../game/errors.ts";
import { createRedactor } from "../game/text.ts";

interface LogOptions {
  readonly level: Level | "silent";
  /** Never written, even when a server repeats them in an error. */
  readonly secrets?: readonly (string | undefined)[];
}

/** Logs go to standard error: readable on a terminal, and one JSON object a line in a pipe. */
export async function createLogger({ level, secrets = [] }: LogOptions): Promise<Logger> {
  const format = process.stderr.isTTY
    ? (await import("./readable-log.ts")).readable
    : (line: string): string => line;
  const redact = createRedactor(secrets);
  // A log on a full disk, or a closed pipe, must not stop play.
  process.stderr.on("error", () => {});
  const err = (error: unknown): string =>
    (level === "debug" && error instanceof Error && error.stack) || messageOf(error);
  return pino(
    { level, base: undefined, serializers: { err }, formatters: { level: (label) => ({ level: label }) } },
    { write: (line) => void process.stderr.write(format(redact(line))) },
  );
}
