import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createProgress } from "./progress.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function connected() {
  const progress = createProgress();
  progress.onConnection(true);
  return progress;
}

it("takes a quiet game for no fault, and a stream that stays down for one", () => {
  const progress = connected();
  vi.advanceTimersByTime(3_600_000);
  for (let drop = 0; drop < 121; drop++) {
    expect(progress.whyStuck()).toBeNull();
    progress.onConnection(false);
    vi.advanceTimersByTime(1000);
  }
  expect(progress.whyStuck()).toBe("the event stream has been down for 121 s");
  progress.onConnection(true);
  expect(progress.whyStuck()).toBeNull();
});

it("finds a run that never ends, though other lanes go on", async () => {
  const progress = connected();
  const run = progress.watch((lane) => (lane === "orders" ? new Promise(() => {}) : Promise.resolve([])));
  run("orders", []);
  vi.advanceTimersByTime(121_000);
  await run("market", []);
  expect(progress.whyStuck()).toBe("the orders lane has finished no run for 121 s");
});

it("finds a lane that fails every time, but not one that failed once", async () => {
  const progress = connected();
  const fail = () =>
    expect(progress.watch(() => Promise.reject(new Error("no")))("turn", [])).rejects.toThrow("no");
  await fail();
  vi.advanceTimersByTime(200_000);
  expect(progress.whyStuck()).toBeNull();
  await fail();
  expect(progress.whyStuck()).toMatch(/^the turn lane/);
  await progress.watch(async () => [])("turn", []);
  expect(progress.whyStuck()).toBeNull();
});
