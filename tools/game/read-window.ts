import { delay } from "es-toolkit";

const MARGIN = 1.05;

/**
 * Even spacing is not enough: a read leaves only when the thread is next free, and one that leaves late
 * crowds those after it. The result resolves when a read can go with no second holding too many.
 */
export function createReadWindow(readsPerSecond: number): () => Promise<void> {
  const size = Math.max(1, Math.floor(readsPerSecond));
  const windowMs = (1000 * MARGIN * size) / readsPerSecond;
  const latest: { leftAt: number }[] = [];
  return async () => {
    const oldest = latest.length === size ? latest.shift() : undefined;
    const waitMs = oldest ? oldest.leftAt + windowMs - performance.now() : 0;
    const read = { leftAt: performance.now() + Math.max(waitMs, 0) };
    latest.push(read);
    if (waitMs > 0) await delay(waitMs);
    setTimeout(() => {
      read.leftAt = performance.now();
    });
  };
}
