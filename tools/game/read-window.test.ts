import { afterEach, expect, it, vi } from "vitest";
import { createReadWindow } from "./read-window.ts";

afterEach(() => vi.useRealTimers());

it.each([
  [0, 1150],
  [200, 1250],
])("with the first of six reads held up for %i ms, sends the last at %i ms", async (heldMs, expectedMs) => {
  vi.useFakeTimers({ now: 0 });
  const clearToSend = createReadWindow(5);
  // Time passes, and no timer can fire.
  const now = performance.now.bind(performance);
  await clearToSend();
  vi.setSystemTime(heldMs);
  vi.spyOn(performance, "now").mockImplementation(() => now() + heldMs);
  let sentAt;
  for (let read = 1; read <= 5; read++) {
    await vi.advanceTimersByTimeAsync(230 * read - Date.now());
    clearToSend().then(() => {
      sentAt = Date.now();
    });
  }
  await vi.runAllTimersAsync();
  expect(sentAt).toBe(expectedMs);
});
