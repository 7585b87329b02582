import { z } from "zod";
import { Phase } from "../../game/phases.ts";

export const FORMAT = "opuscoli-recording";
export const FORMAT_VERSION = 2;

export const DECISION_KINDS = [
  "plan",
  "bids",
  "menu",
  "door",
  "order",
  "cook",
  "serve",
  "trade",
  "verdict",
  "message",
  "call",
] as const;

/** What was chosen about each subject. Choosing the same again adds nothing, so a retry is no decision. */
export const Decision = z.object({
  game: z.int(),
  turn: z.int(),
  kind: z.enum(DECISION_KINDS),
  choices: z.record(z.string(), z.string()),
});
export type Decision = z.infer<typeof Decision>;

/** A read, a tool call or a question to the model, as a role asked it: above the retries and the rate limit. */
export const Request = z.object({ name: z.string(), args: z.unknown() });
export type Request = z.infer<typeof Request>;

/** A turn as its books closed. */
export const Result = z.object({
  game: z.int(),
  turnId: z.int(),
  margin: z.number().nullable(),
  dishesServed: z.int(),
});
export type Result = z.infer<typeof Result>;

/** A file's first line. A file needs no other: it starts with the tables, and holds each value that it uses. */
export const Header = z.object({
  kind: z.literal("header"),
  format: z.literal(FORMAT),
  version: z.literal(
    [1, FORMAT_VERSION],
    `this Opuscoli reads formats up to ${FORMAT_VERSION}; replay it with the version that recorded it`,
  ),
  /** When the player started. Its files share this, and every `at` counts milliseconds from it. */
  startedAt: z.int(),
  part: z.int(),
  restaurantId: z.int(),
  strategy: z.string(),
  seed: z.number(),
  flags: z.record(z.string(), z.boolean()),
  readSpacingMs: z.number(),
  hasModel: z.boolean(),
  /** Each role's instructions to its model. Format 1 has none. */
  prompts: z.record(z.string(), z.string()).optional(),
});
export type Header = z.infer<typeof Header>;

/** The number of an earlier `value` line, which is how whatever repeats is stored once. */
const ref = z.int().nonnegative();
const stamp = { at: z.int(), run: z.int() };

export const Line = z.discriminatedUnion("kind", [
  Header,
  z.object({ kind: z.literal("value"), id: ref, value: z.unknown() }),
  z.object({ kind: z.literal("tables"), at: z.int(), game: z.int(), chunks: z.array(ref) }),
  z.object({
    kind: z.literal("run"),
    ...stamp,
    lane: z.string(),
    turn: z.int().nullable(),
    phase: Phase.nullable(),
    events: z.array(ref),
    /** Which of them the server sent; the rest are follow-ups. */
    heard: z.array(z.int()).optional(),
  }),
  z.object({ kind: z.literal("step"), ...stamp, name: z.string().optional() }),
  z.object({
    kind: z.literal("reply"),
    ...stamp,
    request: ref,
    value: z.union([ref, z.array(ref)]).optional(),
    error: z.object({ message: z.string(), status: z.int().optional() }).optional(),
    /** What a model was sent: the system message, and the data. `value` is its answer. */
    question: z.tuple([ref, ref]).optional(),
    modelCalls: z.array(ref).optional(),
  }),
  z.object({
    kind: z.literal("done"),
    ...stamp,
    followUps: z.array(ref),
    decisions: z.array(ref).optional(),
    results: z.array(Result).optional(),
  }),
]);
export type Line = z.infer<typeof Line>;
export type LineOf<Kind extends Line["kind"]> = Extract<Line, { kind: Kind }>;
