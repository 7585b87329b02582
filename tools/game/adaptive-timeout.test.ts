import { expect, it, onTestFinished, vi } from "vitest";
import { createAdaptiveTimeout } from "./adaptive-timeout.ts";

it("waits longer for a server that is slow throughout, but not after one call that hung", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const adaptiveTimeout = createAdaptiveTimeout(async (ms) => vi.advanceTimersByTime(ms));
  for (const ms of [5, 5, 600]) await adaptiveTimeout.fetch(ms);
  expect(adaptiveTimeout.timeoutMs(600)).toBe(600);
  for (const ms of [600, 600, 600, 600]) await adaptiveTimeout.fetch(ms);
  expect(adaptiveTimeout.timeoutMs(600)).toBeGreaterThan(1500);
});
