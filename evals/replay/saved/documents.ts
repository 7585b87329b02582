import { z } from "zod";
import { UserError } from "../../../game/errors.ts";
import { isUnfinished, parseJson, readJson } from "../../files.ts";
import type { Warn } from "../recording.ts";

/** One JSON value in a file. */
export interface Document {
  readonly json: unknown;
  readonly where: string;
  /** What stood before it: a log line's time and level, say. */
  readonly prefix: string;
  /** From the `event:` line above it, in a stream saved as it came. */
  readonly eventName?: string | undefined;
}

/** An object or a list of objects opens here, which "[INFO]" does not. */
const OPENING = /\{\s*(?:"|$)|\[\s*(?:\{|$)/;
/** The line is meant to be JSON, so a fault in it is damage and not prose. */
const BARE = /^\s*(?:data:\s*)?(?:\{|\[\s*(?:\{|$))/;

/** The file as one value, or else each value that starts on a line of it. Other lines are skipped. */
export function* documentsIn(path: string, text: string, warn: Warn): Generator<Document> {
  const whole = parseJson(text, path);
  if (whole !== undefined) return yield { json: whole, where: path, prefix: "" };

  const lines = text.trimEnd().split(/\r\n?|\n/);
  let eventName: string | undefined;
  /** Once a search for a closing line has failed, any later one would too. */
  let hasClosing = true;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const where = `${path}:${index + 1}`;
    const start = line.search(OPENING);
    if (line.startsWith("event:") && start < 0) eventName = line.slice("event:".length).trim();
    if (start < 0 && !BARE.test(line)) continue;

    let last = index;
    if (hasClosing && /[{[]\s*$/.test(line)) {
      // An indented value ends at the first bracket in the margin.
      while (last < lines.length && !/^[}\]]/.test(lines[last] ?? "")) last++;
      hasClosing = last < lines.length;
    }
    const source = [line.slice(Math.max(start, 0)), ...lines.slice(index + 1, last + 1)].join("\n");
    const json = parseJson(
      source.slice(0, Math.max(source.lastIndexOf("}"), source.lastIndexOf("]")) + 1),
      where,
    );
    if (json !== undefined) {
      yield { json, where, prefix: line.slice(0, start), eventName };
      [index, eventName] = [last, undefined];
    } else if (index === 0 && last > 0 && BARE.test(line)) {
      // The file is meant as one value, and this names the line that breaks it.
      readJson(path, z.unknown());
    } else if (last >= lines.length - 1 && isUnfinished(source)) {
      return warn(`${where}: the last line is cut off, and was left out.`);
    } else if (BARE.test(line)) throw new UserError(`${where}: not valid JSON. Correct or remove the line.`);
  }
}
