/** The one source of time for decisions: the machine's in live play, and the game's in the sandbox. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** `late` resolves after `ms`, unless cancelled. It is the roles' only timer, so that a recording can pin it. */
  deadline(ms: number): { late: Promise<void>; cancel(): void };
}

/**
 * It runs on evenly when the machine's clock is set back. It also stands still until the process next
 * waits, so that a step sees exactly the time that its recording holds, however long the step takes.
 */
export function systemClock(): Clock {
  let [latest, origin, isHeld] = [0, -Infinity, false];
  return {
    now() {
      if (isHeld) return latest;
      const elapsed = performance.now();
      origin = Math.max(origin, Date.now() - elapsed);
      latest = Math.round(origin + elapsed);
      isHeld = true;
      process.nextTick(() => {
        isHeld = false;
      });
      return latest;
    },
    deadline(ms) {
      let timer: NodeJS.Timeout | undefined;
      const late = new Promise<void>((resolve) => {
        timer = setTimeout(resolve, ms);
      });
      return { late, cancel: () => clearTimeout(timer) };
    },
  };
}

/** For a server whose replies take no time, so that no call is ever late. */
export function simulatedClock(now: () => number): Clock {
  return { now, deadline: () => ({ late: new Promise(() => {}), cancel() {} }) };
}
