let held: number | undefined;

/**
 * The time, for anything that a decision may rest on. It stands still until the process next waits, so a step
 * sees exactly the time that its recording holds, however long the step takes.
 */
export function moment(): number {
  if (held === undefined) {
    held = Date.now();
    process.nextTick(() => {
      held = undefined;
    });
  }
  return held;
}
