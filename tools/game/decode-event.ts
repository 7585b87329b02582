import { ZodError, z } from "zod";
import { AnyEvent, type GameEvent, parseEvent } from "../../game/events.ts";
import { nestsDeeperThan } from "../../game/nesting.ts";
import type { Notify } from "../../memory/notices.ts";
import { excerpt, MAX_DEPTH } from "./intake.ts";
import { oddField } from "./request-error.ts";

export type Decoded =
  | { readonly kind: "known"; readonly event: GameEvent }
  | { readonly kind: "unknown"; readonly event: AnyEvent }
  | { readonly kind: "unknown phase"; readonly name: string }
  | { readonly kind: "unreadable"; readonly notice: Parameters<Notify>[0]; readonly mayMoveTheGame: boolean };

const NamedPhase = z.object({ type: z.literal("game_phase_changed"), data: z.object({ phase: z.string() }) });

/** What one message of the stream amounts to. */
export function decodeEvent(text: string): Decoded {
  function unreadable(subject: string, problem: string): Decoded {
    const notice = {
      kind: "odd_event",
      subject,
      text: `Skipped an event, since ${problem}: ${excerpt(text)}`,
    };
    return {
      kind: "unreadable",
      notice,
      mayMoveTheGame: subject.startsWith("game_") || text.slice(0, 50).includes("game_"),
    };
  }
  if (nestsDeeperThan(MAX_DEPTH, text))
    return unreadable("too deep", `it is nested over ${MAX_DEPTH} levels deep`);

  let event: AnyEvent | undefined;
  try {
    event = AnyEvent.parse(JSON.parse(text));
    const known = parseEvent(event);
    return known ? { kind: "known", event: known } : { kind: "unknown", event };
  } catch (error) {
    if (!(error instanceof ZodError)) return unreadable("not JSON", "it is not JSON");
    const phase = NamedPhase.safeParse(event).data?.data.phase;
    return phase === undefined
      ? unreadable(event?.type ?? "no type", oddField(error))
      : { kind: "unknown phase", name: excerpt(phase) };
  }
}
