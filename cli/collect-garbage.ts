import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHECK_EVERY_MS = 100;
/** A turn with the real crowd stays under the second figure, so its service is never paused. */
const GROWTH_MB = { whenQuiet: 6, atAnyTime: 20 };

/**
 * Each run of the graph leaves garbage that only a full collection frees, and V8 lets the heap grow fourfold before
 * it makes one. So we ask for one sooner, and best while no customer can be waiting. This caps nothing.
 */
export function collectGarbageEarly(isQuiet: () => boolean): void {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  let keptMb = oldSpaceMb();
  setInterval(() => {
    if (oldSpaceMb() - keptMb < GROWTH_MB[isQuiet() ? "whenQuiet" : "atAnyTime"]) return;
    collect();
    keptMb = oldSpaceMb();
  }, CHECK_EVERY_MS).unref();
}

function oldSpaceMb(): number {
  const space = getHeapSpaceStatistics().find(({ space_name }) => space_name === "old_space");
  return (space?.space_used_size ?? 0) / 2 ** 20;
}
