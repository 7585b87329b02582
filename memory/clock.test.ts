import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "./clock.ts";

function setUp() {
  const wall = vi.spyOn(Date, "now").mockReturnValue(100_000);
  onTestFinished(() => wall.mockRestore());
  return { wall, clock: systemClock() };
}

test("time stands still through a step and its awaits, and moves on once the process waits", async () => {
  await setImmediate();
  const { wall, clock } = setUp();
  expect(clock.now()).toBe(100_000);
  wall.mockReturnValue(100_007);
  await Promise.resolve();
  expect(clock.now()).toBe(100_000);
  await setImmediate();
  expect(clock.now()).toBe(100_007);
});

test("time goes on from where it was when the machine's clock is set back", async () => {
  const { wall, clock } = setUp();
  const readings = [];
  for (const time of [100_000, 40_000, 40_500]) {
    wall.mockReturnValue(time);
    await setImmediate();
    readings.push(clock.now());
  }
  expect(readings).toEqual([100_000, 100_000, 100_500]);
});
