import { z } from "zod";
import { Share } from "../switches.ts";

const rate = (meaning: string): z.ZodDefault<typeof Share> => Share.default(0).describe(meaning);

export const Faults = z.strictObject({
  tooManyRequests: rate("Of calls and reads: 429, with no effect"),
  serverError: rate("Of calls and reads: 500, 502 or 503, with no effect"),
  slow: rate("Of calls and reads: up to 3 s late"),
  hang: rate("Of calls and reads: no effect, and no answer for 60 s"),
  lostReply: rate("Of calls and reads: it takes effect, but the answer is 502"),
  streamDrop: rate("Of turns: the stream breaks"),
  streamEnd: rate("Of turns: the stream ends cleanly"),
  streamSilence: rate("Of turns: the stream stays open, and says no more"),
  conflict: rate("Of reconnections: 409"),
  lostEvent: rate("Of events: never sent"),
  repeatedEvent: rate("Of events: sent twice"),
  malformedEvent: rate("Of events: cut short"),
  staleMeals: rate("Of /meals reads: a further 3 s behind"),
  reset: rate("Of turns: the game resets in mid-turn, once at most"),
});
export type Faults = z.infer<typeof Faults>;

export const REQUEST_FAULTS = ["tooManyRequests", "serverError", "slow", "hang", "lostReply"] as const;
export const EVENT_FAULTS = ["lostEvent", "repeatedEvent", "malformedEvent"] as const;
export const STREAM_FAULTS = ["streamDrop", "streamEnd", "streamSilence"] as const;

/** One knob: this share of calls fails, in all five ways alike, and the stream drops in every turn. */
export function roughNight(share: number): Partial<Faults> {
  if (share === 0) return {};
  const failures = REQUEST_FAULTS.map((fault) => [fault, share / REQUEST_FAULTS.length]);
  return { ...Object.fromEntries(failures), streamDrop: 1, conflict: 0.25 };
}
