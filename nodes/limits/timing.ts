import { USUAL_PHASE_MS } from "../../game/phases.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { type ListTool, MENU } from "../../strategy/rule-search/lists.ts";

/** Whether to send a trial with this many lines, in place of the `held` that the server has. It counts the calls. */
export type MayTry = (lines: number, held: number, callsToMend: number) => boolean;

/** The last list accepted is the one that counts, so a search must not be caught out by the end of its phase. */
export function timeSearch({ liveState, ledger, now }: GameMemory, tool: ListTool): MayTry {
  const { phase, announcedAt, phaseMs } = liveState;
  if (phase === null || phase === "speaking" || announcedAt === null) return () => true;
  const length = phaseMs[phase] ?? scaleToServerSpeed(liveState, USUAL_PHASE_MS[phase], 1);
  const [startedAt, halfway, end] = [now(), announcedAt + length / 2, announcedAt + length];
  const holdsUpBid = tool === MENU && phase === "closed_bid" && !ledger?.bids && startedAt < halfway;
  let calls = 0;
  return (lines, held, callsToMend) => {
    const callMs = (now() - startedAt) / Math.max(1, calls++);
    if (holdsUpBid && now() >= halfway) return false;
    const isShort = lines < Math.floor(held / 2);
    return !isShort || callsToMend === 0 || now() + (1 + callsToMend) * callMs < end;
  };
}
