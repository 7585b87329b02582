import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { healthOf, startHeartbeat } from "./heartbeat.ts";
import { scratchFolder } from "./testing/run.ts";

it("tells a player that is well from one that is stuck, wedged or gone", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const folder = scratchFolder();
  let cause = "the orders lane has finished no run for 121 s";
  const stop = startHeartbeat(folder, () => cause, pino({ level: "silent" }));
  expect(healthOf(folder)).toEqual({ ok: false, detail: `The player is stuck: ${cause}.` });

  cause = null;
  vi.advanceTimersByTime(60_000);
  expect(healthOf(folder).ok).toBe(true);

  // Time passes, and no timer runs.
  vi.setSystemTime(Date.now() + 21_000);
  expect(healthOf(folder)).toMatchObject({ ok: false, detail: expect.stringContaining("silent for 21 s") });

  stop();
  expect(healthOf(folder)).toMatchObject({ ok: false, detail: expect.stringContaining("No player") });
});
