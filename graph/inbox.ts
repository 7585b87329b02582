import type { Message } from "../memory/messages.ts";
import { routeOf } from "../memory/routes.ts";

/** Ten times the real crowd is 2,500 customers a turn over all restaurants. */
export const MAX_QUEUED = 5000;

/** One lane's waiting messages: the most urgent first, and in order of arrival among equals. */
export interface Inbox {
  readonly size: number;
  /** A message whose `key` is already waiting is not added again. Returns false when the inbox is full. */
  add(message: Message, key?: string): boolean;
  take(limit: number): Message[];
}

export function createInbox(): Inbox {
  const waiting = new Map<unknown, Message>();
  return {
    get size() {
      return waiting.size;
    },
    add(message, key) {
      if (waiting.size >= MAX_QUEUED) return false;
      waiting.set(key ?? Symbol(), message);
      return true;
    },
    take(limit) {
      const batch = [...waiting]
        .sort(([, a], [, b]) => routeOf(a).priority - routeOf(b).priority)
        .slice(0, limit);
      for (const [key] of batch) waiting.delete(key);
      return batch.map(([, message]) => message);
    },
  };
}
