import { setFlagsFromString } from "node:v8";

/**
 * A player makes much short-lived garbage and few calls. So V8 is told to keep its heap small, with no cap
 * that a long game could hit, and to optimise code after fewer calls than usual.
 */
export function tuneEngine(): void {
  for (const flag of [
    "max-semi-space-size=4",
    "heap-growing-percent=30",
    "no-lazy-feedback-allocation",
    "interrupt-budget=20000",
  ]) {
    setFlagsFromString(`--${flag}`);
  }
}
