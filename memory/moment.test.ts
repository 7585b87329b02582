import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { moment } from "./moment.ts";

test("time stands still through a step and its awaits, and moves on once the process waits", async () => {
  await setImmediate();
  const clock = vi.spyOn(Date, "now").mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  expect(moment()).toBe(1000);
  clock.mockReturnValue(1007);
  await Promise.resolve();
  expect(moment()).toBe(1000);
  await setImmediate();
  expect(moment()).toBe(1007);
});
