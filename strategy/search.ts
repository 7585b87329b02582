const HALVINGS = 24;

/** The largest `make(factor)`, for a factor from 0 to 1, that fits. `make(0)` must fit. */
export function largestFitting<Value>(
  make: (factor: number) => Value,
  fits: (value: Value) => boolean,
): Value {
  let [low, high] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (fits(make(middle))) low = middle;
    else high = middle;
  }
  return make(low);
}

const GOLDEN_STEPS = 10;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Where a function with one peak is highest between two positive bounds, by golden sections of their logs. */
export function bestBetween(low: number, high: number, valueAt: (at: number) => number): number {
  const between = (from: number, to: number): { at: number; value: number } => {
    const at = from * (to / from) ** GOLDEN;
    return { at, value: valueAt(at) };
  };
  let [lower, upper] = [between(high, low), between(low, high)];
  for (let [step, from, to] = [0, low, high]; step < GOLDEN_STEPS; step++) {
    if (lower.value < upper.value) [from, lower, upper] = [lower.at, upper, between(lower.at, to)];
    else [to, upper, lower] = [upper.at, lower, between(upper.at, from)];
  }
  return lower.value < upper.value ? upper.at : lower.at;
}
