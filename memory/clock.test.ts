import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "./clock.ts";

function setUp() {
  const wall = vi.spyOn(Date, "now").mockReturnValue(100_000);
  const monotonic = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => {
    for (const spy of [wall, monotonic]) spy.mockRestore();
  });
  return { wall, monotonic, clock: systemClock() };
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

test("no time is lost when the machine's clock is set back", async () => {
  const { wall, monotonic, clock } = setUp();
  const readings = [];
  for (const [time, elapsed] of [
    [100_000, 0],
    [41_200, 1200],
    [41_700, 1700],
  ]) {
    wall.mockReturnValue(time);
    monotonic.mockReturnValue(elapsed);
    await setImmediate();
    readings.push(clock.now());
  }
  expect(readings).toEqual([100_000, 101_200, 101_700]);
});
