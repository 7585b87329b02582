import { z } from "zod";
import { GameEvent } from "../../../game/events.ts";
import { comesBefore, type Phase } from "../../../game/phases.ts";
import { messageFromEvent } from "../../../graph/from-event.ts";
import type { MessageOf } from "../../../memory/messages.ts";
import { checked, jsonLinesOf } from "../../files.ts";
import type { Warn } from "../recording.ts";

const Envelope = z.object({ type: z.string() });
const TYPES: readonly string[] = GameEvent.options.map(({ shape }) => shape.type.value);

/** What a saved stream holds of one turn. */
export interface HeardTurn {
  readonly turn: number;
  /** Its start is not in the stream, or came with no number. */
  readonly isNumberInferred: boolean;
  readonly orders: MessageOf<"client_spawned">["data"][];
  readonly letters: { readonly phase: Phase; readonly message: MessageOf<"new_message"> }[];
}

type Part = Pick<HeardTurn, "orders" | "letters"> & { turn?: number | null; phase: Phase };

/** Cuts a stream into turns. It may start in mid-turn, and a phase that goes back means that a start was lost. */
export function readStream(path: string, warn: Warn): HeardTurn[] {
  const parts: Part[] = [];
  function begin(phase: Phase, turn?: number | null): Part {
    const part = { turn, phase, orders: [], letters: [] };
    parts.push(part);
    return part;
  }
  function enter(phase: Phase): Part {
    const part = parts.at(-1);
    return part && !comesBefore(phase, part.phase) ? Object.assign(part, { phase }) : begin(phase);
  }

  for (const { json, where } of jsonLinesOf(path, warn)) {
    if (!TYPES.includes(checked(Envelope, json, where).type)) continue;
    const message = messageFromEvent(checked(GameEvent, json, where));
    if (message?.type === "game_started") {
      const last = parts.at(-1);
      const isRepeat = last?.turn === message.data.turn_id && last.phase === "speaking";
      if (!isRepeat) begin("speaking", message.data.turn_id);
    } else if (message?.type === "game_phase_changed") enter(message.data.phase);
    else if (message?.type === "client_spawned") enter("serving").orders.push(message.data);
    else if (message?.type === "new_message") {
      const part = parts.at(-1) ?? begin("speaking");
      part.letters.push({ phase: part.phase, message });
    }
  }

  // A turn with no number follows the one before, and those that the stream starts with lead up to the first.
  const first = parts.findIndex(({ turn }) => typeof turn === "number");
  let previous = (parts[first]?.turn ?? 0) - first - 1;
  return parts.map(({ turn, orders, letters }) => {
    previous = turn ?? previous + 1;
    return { turn: previous, isNumberInferred: typeof turn !== "number", orders, letters };
  });
}
