import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHECK_EVERY_MS = 100;
/** Collecting more often than this makes V8 compile its code again, which slows a busy service. */
const GROWTH_MB = 35;

/**
 * Each run of the graph leaves garbage that only a full collection frees, and V8 lets the heap grow fourfold before
 * it makes one. So we ask for one sooner. This caps nothing.
 */
export function collectGarbageEarly(): void {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  let keptMb = oldSpaceMb();
  setInterval(() => {
    if (oldSpaceMb() - keptMb < GROWTH_MB) return;
    collect();
    keptMb = oldSpaceMb();
  }, CHECK_EVERY_MS).unref();
}

function oldSpaceMb(): number {
  const space = getHeapSpaceStatistics().find(({ space_name }) => space_name === "old_space");
  return (space?.space_used_size ?? 0) / 2 ** 20;
}
