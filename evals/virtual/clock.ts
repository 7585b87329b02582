import { setImmediate as nextTick, setTimeout as realDelay } from "node:timers/promises";
import FakeTimers from "@sinonjs/fake-timers";

// Taken before any clock is installed, since the fake one replaces the module's exports too.
const real = { nextTick, delay: realDelay };

export interface VirtualClock {
  /** Time stands still while real I/O is under way, for at most `maxRealMs`, so that it seems instant. */
  hold<Result>(work: Promise<Result>, maxRealMs?: number): Promise<Result>;
  /** Moves the date, as a person or a time server may. Timers are not affected. */
  setBack(ms: number): void;
}

/** Runs `work` on a clock that jumps to the next timer whenever nothing else can run. One at a time. */
export async function onVirtualClock<Result>(
  now: number,
  work: (clock: VirtualClock) => Promise<Result>,
): Promise<Result> {
  const clock = FakeTimers.install({
    now,
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
    shouldClearNativeTimers: true,
  });
  const holds: Promise<unknown>[] = [];
  let isDone = false;
  try {
    const result = work({
      setBack: (ms) => clock.setSystemTime(clock.now - ms),
      hold(io, maxRealMs = 10_000) {
        holds.push(
          Promise.race([Promise.allSettled([io]), real.delay(maxRealMs, undefined, { ref: false })]),
        );
        return io;
      },
    });
    void Promise.allSettled([result]).then(() => {
      isDone = true;
    });
    for (await real.nextTick(); !isDone; await real.nextTick()) {
      if (holds.length > 0) await Promise.all(holds.splice(0));
      else clock.next();
    }
    return await result;
  } finally {
    clock.uninstall();
  }
}
