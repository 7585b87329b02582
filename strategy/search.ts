const HALVINGS = 40;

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
