import { z } from "zod";
import { Phase } from "./phases.ts";
import { NumericId } from "./wire.ts";

function event<Type extends string, Data extends z.ZodType>(type: Type, data: Data) {
  return z.object({ type: z.literal(type), data });
}

export const GameEvent = z.discriminatedUnion("type", [
  event("game_started", z.object({ turn_id: NumericId.nullish() }).nullish()),
  event("game_phase_changed", z.object({ phase: Phase })),
  event("game_reset", z.object({}).nullish()),
  event("client_spawned", z.object({ clientName: z.string(), orderText: z.string() })),
  event("preparation_complete", z.object({ dish: z.string() })),
  event("message", z.object({ sender: z.union([z.string(), z.number()]), payload: z.unknown() })),
  event("new_message", z.object({ senderId: NumericId, senderName: z.string(), text: z.string() })),
  event("heartbeat", z.unknown().optional()),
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
