import type { LiveState } from "../memory/live-state.ts";
import { scaleToServerSpeed } from "../memory/server-speed.ts";
import type { Dependencies } from "./dependencies.ts";
import { type Outgoing, outgoing } from "./messages.ts";

/** Twice the slowest real round trip. */
const LANE_DEADLINE_MS = 260;

/** A slow call must not hold up its lane. It goes on unwatched, and a look at the kitchen takes over from there. */
export async function withoutHoldingUp(
  { clock, memory: { liveState } }: Dependencies,
  calls: Promise<Outgoing[]>[],
): Promise<Outgoing[]> {
  const deadline = clock.deadline(scaleToServerSpeed(liveState, LANE_DEADLINE_MS, 40));
  const late = deadline.late.then(() => [lookAgain(liveState)]);
  try {
    return (await Promise.all(calls.map((call) => Promise.race([call, late])))).flat();
  } finally {
    deadline.cancel();
  }
}

/** A look at the kitchen, for a call that is still under way. */
export function lookAgain(liveState: LiveState): Outgoing {
  return outgoing("check_kitchen", {}, scaleToServerSpeed(liveState, 1000, 150));
}

/** When to try a throttled call again. */
export function backoff(liveState: LiveState, retryAfterMs: number): number {
  return Math.max(retryAfterMs, scaleToServerSpeed(liveState, 250, 25));
}

/** When to send again a call that the server goes on refusing. */
export function afterRefusal(liveState: LiveState): number {
  return scaleToServerSpeed(liveState, 4000, 100);
}

/** How often to look when nothing is known to be amiss, in case an event was lost. */
export function idleLookMs(liveState: LiveState, readSpacingMs: number): number {
  return Math.max(scaleToServerSpeed(liveState, 6000, 100), 5 * readSpacingMs);
}
