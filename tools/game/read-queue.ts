import { delay } from "es-toolkit";
import PQueue from "p-queue";
import { createReadWindow } from "./read-window.ts";

/** Network jitter can bunch evenly spaced reads, so we leave room under the limit. */
const SPACING_MARGIN = 1.15;

export interface ReadQueue {
  readonly spacingMs: number;
  /** Resolves when it is this read's turn. The higher priority goes first. */
  turn(priority: number, signal?: AbortSignal): Promise<void>;
}

/** The queue's own `interval` goes by the date, and would stop all reads when the clock is set back. */
export function createReadQueue(readsPerSecond: number): ReadQueue {
  const spacingMs = Math.ceil((1000 * SPACING_MARGIN) / readsPerSecond);
  const queue = new PQueue({ concurrency: 1 });
  const clearToSend = createReadWindow(readsPerSecond);
  return {
    spacingMs,
    turn: (priority, signal) =>
      new Promise<void>((go, reject) => {
        signal?.throwIfAborted();
        const giveUp = (): void => reject(signal?.reason);
        signal?.addEventListener("abort", giveUp);
        const letThrough = async (): Promise<void> => {
          signal?.removeEventListener("abort", giveUp);
          if (signal?.aborted) return;
          go();
          await delay(spacingMs);
        };
        void queue.add(letThrough, { priority });
      }).then(clearToSend),
  };
}
