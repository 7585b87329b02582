import { throttle } from "es-toolkit";

/** Keeps a lasting fault from flooding the log. */
export function throttleLog<Args extends unknown[]>(
  report: (...args: Args) => void,
): (...args: Args) => void {
  return throttle(report, 10_000, { edges: ["leading"] });
}
