import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Phase } from "../game/phases.ts";

const CHECK_EVERY_MS = 250;
/** Collecting for less would only make V8 compile its code again. */
const GROWTH_MB = 12;

/**
 * Each run of the graph leaves garbage that only a full collection frees, and V8 lets the heap grow fourfold before
 * it makes one. So we ask for one sooner, in a phase where no customer or bid waits for the pause. This caps nothing.
 */
export function collectGarbageEarly(phase: () => Phase | null): void {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  let keptMb = oldSpaceMb();
  setInterval(() => {
    if (phase() === "serving" || phase() === "closed_bid") return;
    keptMb = Math.min(keptMb, oldSpaceMb());
    if (oldSpaceMb() - keptMb < GROWTH_MB) return;
    collect();
    keptMb = oldSpaceMb();
  }, CHECK_EVERY_MS).unref();
}

function oldSpaceMb(): number {
  const space = getHeapSpaceStatistics().find(({ space_name }) => space_name === "old_space");
  return (space?.space_used_size ?? 0) / 2 ** 20;
}
