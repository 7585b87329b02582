import { z } from "zod";
import { Phase } from "./phases.ts";
import { NumericId } from "./wire.ts";

function event<Type extends string, Data extends z.ZodType>(type: Type, data: Data) {
  return z.object({ type: z.literal(type), data });
}

/** A field that no decision needs cannot cost us the event. */
const name = z.string().catch("");

export const GameEvent = z.discriminatedUnion("type", [
  event("game_started", z.object({ turn_id: NumericId.nullish() }).nullish().catch(null)),
  event("game_phase_changed", z.object({ phase: z.string().trim().toLowerCase().pipe(Phase) })),
  event("game_reset", z.object({}).nullish().catch(null)),
  event("client_spawned", z.object({ clientName: name, orderText: z.string() })),
  event("preparation_complete", z.object({ dish: z.string() })),
  event("message", z.object({ sender: z.union([z.string(), z.number()]), payload: z.unknown() })),
  event("new_message", z.object({ senderId: NumericId, senderName: name, text: z.string() })),
  event("heartbeat", z.unknown().optional()),
  // The real server sent it just before it ended the stream.
  event("raggio_cosmico", z.object({ reason: name }).catch({ reason: "" })),
]);
export type GameEvent = z.infer<typeof GameEvent>;

const KNOWN_TYPES: ReadonlySet<string> = new Set(GameEvent.options.map((option) => option.shape.type.value));

/** Any event, whether we know its type or not. */
export const AnyEvent = z.object({ type: z.string(), data: z.unknown().optional() });
export type AnyEvent = z.infer<typeof AnyEvent>;

/** Gives `undefined` for a type that we do not know, and throws on a malformed event. */
export function parseEvent(json: unknown): GameEvent | undefined {
  return KNOWN_TYPES.has(AnyEvent.parse(json).type) ? GameEvent.parse(json) : undefined;
}
