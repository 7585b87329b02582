import type { AnyEvent, GameEvent } from "../game/events.ts";
import { MAX_MESSAGE_LENGTH } from "../game/rules.ts";
import type { Message } from "../nodes/messages.ts";

const MAX_NAME_LENGTH = 100;

/** Tells the Patron that events may have been missed. */
export const GAP: Message = { type: "events_missed", data: {} };

/** It travels wrapped, so that no event can pass for a message between the roles. */
export function messageFromUnknownEvent({ type, data }: AnyEvent): Message {
  return { type: "other_event", data: { name: type.slice(0, MAX_NAME_LENGTH), payload: data } };
}

/** The message that an event becomes, if any. Rivals' text is cut to what the rules allow them to send. */
export function messageFromEvent({ type, data }: GameEvent): Message | undefined {
  switch (type) {
    case "heartbeat":
    case "raggio_cosmico":
      return undefined;
    case "game_started":
      return { type, data: { turn_id: data?.turn_id ?? null } };
    case "game_reset":
      return { type, data: {} };
    case "game_phase_changed":
      return { type, data };
    case "client_spawned":
      return { type, data };
    case "preparation_complete":
      return { type, data };
    case "new_message":
      return fromRival(data.senderId, data.senderName, data.text, false);
    case "message": {
      const text = typeof data.payload === "string" ? data.payload : JSON.stringify(data.payload ?? "");
      // The server's other message is the auction's report, which `/bid_history` gives in a better form.
      if (data.sender === "server")
        return /market/i.test(text) ? { type: "market_notice", data: {} } : undefined;
      const sender = String(data.sender);
      return fromRival(/^\d{1,9}$/.test(sender) ? Number(sender) : null, sender, text, true);
    }
  }
}

function fromRival(senderId: number | null, name: string, text: string, isBroadcast: boolean): Message {
  const senderName = name.slice(0, MAX_NAME_LENGTH);
  return {
    type: "new_message",
    data: { senderId, senderName, text: text.slice(0, MAX_MESSAGE_LENGTH), isBroadcast },
  };
}
