import type { Transport } from "./http.ts";

const MEMORY = 0.8;
const ROUND_TRIPS = 4;
const MAX_MS = 15_000;

export interface AdaptiveTimeout {
  /** Times each request that goes through it. */
  readonly fetch: Transport;
  /** `leastMs`, or more while answers are slow: giving up on a busy server only gives it more to do. */
  timeoutMs(leastMs: number): number;
}

export function createAdaptiveTimeout(send: Transport): AdaptiveTimeout {
  let usualMs = 0;
  return {
    async fetch(input, init) {
      const sentAt = performance.now();
      try {
        return await send(input, init);
      } finally {
        usualMs = MEMORY * usualMs + (1 - MEMORY) * (performance.now() - sentAt);
      }
    },
    timeoutMs: (leastMs) => Math.max(leastMs, Math.min(ROUND_TRIPS * usualMs, MAX_MS)),
  };
}
