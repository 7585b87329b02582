import { delay } from "es-toolkit";
import type { JsonReply } from "./replies.ts";

/** One try at a read, which may take several requests. */
export interface Reading {
  get(path: string): Promise<JsonReply>;
  /** A server can answer from a stale cache. So `ask` runs again, as often as its latest answer is worth. */
  lookAgain<Answer>(ask: () => Promise<Answer>, looksFor: (answer: Answer) => number): Promise<Answer>;
}

export function createReading(get: Reading["get"], pauseMs: () => number, signal?: AbortSignal): Reading {
  return {
    get,
    async lookAgain(ask, looksFor) {
      let answer = await ask();
      for (let looks = 0; looks < looksFor(answer); looks++) {
        // The first look is at once, since one stale reply is likelier than many.
        if (looks > 0) await delay(pauseMs(), { signal });
        answer = await ask();
      }
      return answer;
    },
  };
}
