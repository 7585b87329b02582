import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { attempt } from "es-toolkit";
import type { z } from "zod";
import { messageOf, UserError } from "../game/errors.ts";

/** The file's text, without a byte-order mark, or a last character that a crash cut in two. */
export function readText(path: string): string {
  try {
    const bytes = path.endsWith(".br") ? brotliDecompressSync(readFileSync(path)) : readFileSync(path);
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}. Give the path of a UTF-8 text file.`);
  }
}

/** `value` as the schema reads it, or an error that says where it came from. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.length ? `${issue.path.join(".")}: ` : "";
  throw new UserError(`${where}: ${field}${issue?.message}. Correct it there.`);
}

export function readJson<Value>(path: string, schema: z.ZodType<Value>): Value {
  const text = readText(path);
  const [error, value] = attempt((): unknown => JSON.parse(text));
  if (!error) return checked(schema, value, path);
  throw new UserError(`${path}:${brokenLine(text)}: not valid JSON. Correct it there.`);
}

/** One value a line. A last line that was cut off, as a crash leaves it, goes to `warn`, and the rest is used. */
export function readJsonLines<Value>(
  path: string,
  schema: z.ZodType<Value>,
  warn: (message: string) => void,
): Value[] {
  return jsonLinesOf(path, warn).map(({ json, where }) => checked(schema, json, where));
}

/** The same, unchecked, for a file whose lines depend on one another. */
export function jsonLinesOf(
  path: string,
  warn: (message: string) => void,
): { json: unknown; where: string }[] {
  const lines = readText(path)
    .trimEnd()
    .split(/\r\n|\r|\n/);
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    const where = `${path}:${index + 1}`;
    const [error, value] = attempt((): unknown => JSON.parse(line));
    if (!error) return [{ json: value, where }];
    if (index < lines.length - 1 || !isUnfinished(line))
      throw new UserError(`${where}: not valid JSON. Correct or remove the line.`);
    warn(`${where}: the last line is cut off, and was left out.`);
    return [];
  });
}

/** Whether the text is the beginning of some JSON: the parser gets to its end before it finds a fault. */
function isUnfinished(text: string): boolean {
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
