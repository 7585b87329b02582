import { isPlainObject } from "es-toolkit";

/** Equal requests or messages have equal keys, in whatever order their fields were written. */
export function keyOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    isPlainObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}
