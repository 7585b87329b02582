import type { Board } from "../memory/board.ts";
import { type Outgoing, send } from "../memory/messages.ts";
import { paced } from "../memory/pace.ts";
import type { House } from "./house.ts";

/** Twice the slowest real round trip. */
const LANE_PATIENCE_MS = 260;

/** A slow call must not hold up its lane. It goes on unwatched, and the kitchen round takes over from there. */
export async function withoutHoldingUp(
  { client, memory: { board } }: House,
  calls: Promise<Outgoing[]>[],
): Promise<Outgoing[]> {
  const deadline = client.deadline(paced(board, LANE_PATIENCE_MS, 40));
  const late = deadline.late.then(() => [lookAgain(board)]);
  try {
    return (await Promise.all(calls.map((call) => Promise.race([call, late])))).flat();
  } finally {
    deadline.cancel();
  }
}

/** A look at the kitchen, for a call that is still under way. */
export function lookAgain(board: Board): Outgoing {
  return send("check_kitchen", {}, paced(board, 1000, 150));
}

/** When to try a throttled call again. */
export function backoff(board: Board, retryAfterMs: number): number {
  return Math.max(retryAfterMs, paced(board, 250, 25));
}

/** How often to look when nothing is known to be amiss, in case an event was lost. */
export function idleRound(board: Board, readSpacingMs: number): number {
  return Math.max(paced(board, 6000, 100), 5 * readSpacingMs);
}
