import { z } from "zod";
import type { Limits } from "../../../game/limits.ts";
import { Phase } from "../../../game/phases.ts";
import type { Random } from "../../../game/random.ts";
import type { ListedTool, ToolCall } from "../../../game/tools.ts";
import type { Game, Team, WireEvent } from "../rules/state.ts";

export const LANGUAGES = ["en", "it", "de", "zh"] as const;
export const WORDINGS = ["exact", "vague", "misleading", "opaque"] as const;

/** So much game time into a phase of a turn. Between turns 2 and 3 is turn 2's `stopped`. */
const GameTime = z.preprocess(
  (written) => {
    if (typeof written === "object") return written;
    const [turn, phase, afterMs] = String(written).split(":");
    return { turn, phase, afterMs };
  },
  z.object({
    turn: z.coerce.number().int().min(0),
    phase: Phase.default("speaking"),
    afterMs: z.coerce.number().min(0).default(0),
  }),
);
export type GameTime = z.infer<typeof GameTime>;

/** Something that the organisers do without notice. */
export const Change = z.strictObject({
  kind: z.string(),
  value: z.union([z.number(), z.string()]).optional(),
  at: GameTime.prefault(0).describe("When it strikes, as TURN[:PHASE[:MS]] (default: from the start)"),
  until: GameTime.optional().describe("When it is lifted (default: never)"),
  times: z.coerce.number().int().min(1).optional().describe("Lifts it once it has had its effect so often"),
  wording: z
    .enum(WORDINGS)
    .default("exact")
    .describe(
      "A refusal names the limit (exact), no number (vague), wrong ones (misleading) or nothing (opaque)",
    ),
  language: z
    .enum(LANGUAGES)
    .default("en")
    .describe(`Of the refusal: ${LANGUAGES.join(", ")}`),
  shown: z.union([z.boolean(), z.stringbool()]).default(false).describe("Whether the tools' schemas show it"),
});
export type ChangeOptions = z.input<typeof Change>;

/** A change in a game's state, which is the truth that a simulation checks the player against. */
export interface Change extends z.infer<typeof Change> {
  status: "due" | "active" | "lifted";
  /** How often it has refused a call, or altered a reply or an event. */
  hits: number;
}

export interface RawCall {
  readonly name: string;
  readonly args: unknown;
  readonly refusal?: string;
}

export interface ReadReply {
  readonly status: number;
  readonly body: unknown;
}

/** One kind of change. While it is active, a hook that returns `undefined` lets things be. */
export interface ChangeKind {
  /** For `--help`. It says what the value is, if there is one. */
  readonly meaning: string;
  /** What a given value must be. */
  readonly value?: z.ZodType<number | string>;
  /** The value when none is given, drawn as the change strikes. */
  draw?(game: Game, random: Random): number | string;
  /** The default of the change's `times`. */
  readonly times?: number;
  /** A rule binds even a player who knows of it. Anything else is a mishap, which the simulation's twin is spared. */
  readonly isRule?: boolean;
  /** What a player who was told of the change keeps to. Rivals do. */
  limits?(change: Change, game: Game): Partial<Limits>;
  /** The `kind` of the one notice that the player owes once it has met the change. */
  readonly notice?: string;
  /** The phases in which the fault simulation strikes it: any, by default. None, if it leaves the game unplayable. */
  readonly phases?: readonly Phase[];
  strike?(game: Game, change: Change): void;
  lift?(game: Game, change: Change): void;
  /** Runs as each phase begins. */
  onPhase?(game: Game, change: Change): void;
  /** Puts a call into the form that the rules know, or refuses it. */
  receive?(call: RawCall, change: Change): RawCall | undefined;
  /** Why a call that is well formed and in its phase is refused. */
  refuse?(call: ToolCall, change: Change, game: Game, team: Team): string | undefined;
  /** What a read answers in place of `reply`. */
  read?(url: URL, reply: ReadReply, change: Change, game: Game): ReadReply | undefined;
  /** What is sent in place of `event`. */
  event?(event: WireEvent, change: Change, game: Game): WireEvent[] | undefined;
  /** For how much game time the next phase is held back. */
  pause?(game: Game, change: Change): number | undefined;
  /** How many ids the turn that now starts leaves out. */
  skip?(change: Change): number | undefined;
  /** The streams are cut, and every request gets 503. */
  readonly isUnreachable?: boolean;
  /** Every request gets 401. */
  readonly refusesKeys?: boolean;
  /** Edits a copy of the answer to `tools/list`. */
  list?(tools: ListedTool[], change: Change): void;
}
