import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { attempt } from "es-toolkit";
import type { z } from "zod";
import { messageOf, UserError } from "../game/errors.ts";
import { nestsDeeperThan } from "../game/nesting.ts";

const MB = 2 ** 20;
const MAX_FILE_MB = 100;
/** A log of a whole game. A JavaScript string holds little more. */
export const MAX_LOG_MB = 500;
/** Real files nest under 10 deep, and code that walks a few thousand levels overflows the stack. */
const MAX_DEPTH = 200;

function tooLarge(path: string, maxMb: number): UserError {
  return new UserError(
    `${path} is larger than ${maxMb} MB, which is the limit. Check that it is the right file.`,
  );
}

/** A pipe or a device has no size to check, so it is read in parts until it ends or passes the limit. */
function readParts(path: string, maxMb: number): Buffer {
  const [file, buffer] = [openSync(path, "r"), Buffer.allocUnsafe(MB / 4)];
  const parts: Buffer[] = [];
  try {
    for (let total = 0; total <= maxMb * MB; ) {
      const length = readSync(file, buffer);
      if (length === 0) return Buffer.concat(parts);
      parts.push(Buffer.from(buffer.subarray(0, length)));
      total += length;
    }
    throw tooLarge(path, maxMb);
  } finally {
    closeSync(file);
  }
}

/** The file's bytes, unpacked if its name ends in `.br` or `.gz`. The limit holds for the unpacked size too. */
export function readBytes(path: string, maxMb = MAX_FILE_MB): Buffer {
  try {
    if (statSync(path).size > maxMb * MB) throw tooLarge(path, maxMb);
    const bytes = readParts(path, maxMb);
    const unpack = /\.br$/i.test(path) ? brotliDecompressSync : /\.gz$/i.test(path) && gunzipSync;
    return unpack ? unpack(bytes, { maxOutputLength: maxMb * MB }) : bytes;
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (Object(error).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(`${path}, unpacked,`, maxMb);
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}. Check the path and the file.`);
  }
}

/** The file's text, without a byte-order mark, or a last character that a crash cut in two. */
export function readText(path: string, maxMb = MAX_FILE_MB): string {
  const bytes = readBytes(path, maxMb);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw new UserError(`Cannot read ${path}: it is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** The value, or undefined if the text is not JSON. Deep nesting is refused before it is parsed. */
export function parseJson(text: string, where: string): unknown {
  if (nestsDeeperThan(MAX_DEPTH, text))
    throw new UserError(
      `${where}: nested deeper than the limit of ${MAX_DEPTH} levels. Check that it is the right file.`,
    );
  const [error, value] = attempt((): unknown => JSON.parse(text));
  return error ? undefined : value;
}

/** `value` as the schema reads it, or an error that says where it came from. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.length ? `${issue.path.join(".")}: ` : "";
  throw new UserError(`${where}: ${field}${issue?.message}. Correct it there.`);
}

export function readJson<Value>(path: string, schema: z.ZodType<Value>, maxMb = MAX_FILE_MB): Value {
  const text = readText(path, maxMb);
  const value = parseJson(text, path);
  if (value !== undefined) return checked(schema, value, path);
  throw new UserError(`${path}:${brokenLine(text)}: not valid JSON. Correct it there.`);
}

export function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** In place of a warning, where going on would give a false result. */
export function refuse(message: string): never {
  throw new UserError(message);
}

/** One value a line. A last line that was cut off, as a crash leaves it, goes to `warn`, and the rest is used. */
export function readJsonLines<Value>(
  path: string,
  schema: z.ZodType<Value>,
  warn: (message: string) => void,
): Value[] {
  return Array.from(jsonLinesOf(path, warn, MAX_FILE_MB), ({ json, where }) => checked(schema, json, where));
}

/** The same, unchecked and a line at a time, for a log whose lines depend on one another. */
export function* jsonLinesOf(
  path: string,
  warn: (message: string) => void,
  maxMb = MAX_LOG_MB,
): Generator<{ json: unknown; where: string }> {
  let number = 0;
  for (const [, line = "", lineEnd] of readText(path, maxMb)
    .trimEnd()
    .matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    number++;
    if (line.trim() === "") continue;
    const where = `${path}:${number}`;
    const json = parseJson(line, where);
    if (json !== undefined) yield { json, where };
    else if (!lineEnd && isUnfinished(line)) warn(`${where}: the last line is cut off, and was left out.`);
    else throw new UserError(`${where}: not valid JSON. Correct or remove the line.`);
  }
}

/** Whether the text is the beginning of some JSON: the parser gets to its end before it finds a fault. */
export function isUnfinished(text: string): boolean {
  const [error] = attempt((): unknown => JSON.parse(text));
  const message = error ? messageOf(error) : "";
  return !error || /end of JSON/.test(message) || Number(/position (\d+)/.exec(message)?.[1]) >= text.length;
}

/** The parser gives no position for some faults, so this halves its way to the first line that it rejects. */
function brokenLine(text: string): number {
  const lines = text.trimEnd().split("\n");
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isUnfinished(lines.slice(0, middle).join("\n"))) low = middle + 1;
    else high = middle;
  }
  return low;
}
