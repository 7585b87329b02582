import { memoize } from "es-toolkit";
import { createRedactor, printable } from "../../game/text.ts";

// All that the server says passes through here, before anything parses, logs or stores it.

/** The largest real reply, the market's history, is 1 MB. */
export const MAX_REPLY_BYTES = 32 * 1024 * 1024;
/** The largest real event, the auction's report, is 66 KB. */
export const MAX_EVENT_BYTES = 4 * 1024 * 1024;
/** The deepest real reply, the list of tools, has 10 levels. */
export const MAX_DEPTH = 64;
const EXCERPT_LENGTH = 200;

const redactorFor = memoize((key: string) => createRedactor([key]));

/** A server may repeat our key in a refusal, an error page or an event. */
export function blankKey({ apiKey }: { readonly apiKey: string }, text: string): string {
  return redactorFor(apiKey)(text);
}

/** The start of the server's text, fit for one line of an error. */
export function excerpt(text: string): string {
  return printable(text.slice(0, EXCERPT_LENGTH)).trim();
}
