import { z } from "zod";
import { Phase } from "../../game/phases.ts";
import type { Chunk } from "../../graph/recording/snapshot.ts";
import { Message } from "../../nodes/messages.ts";

// Reads what recordings of format 1 hold as today's messages and tables.

const Stored = z.object({ type: z.string(), data: z.record(z.string(), z.unknown()) });
type Stored = z.infer<typeof Stored>;

/** For a `phase_directive`, the key is its duty. The other duties never left their run. */
const RENAMED = new Map([
  ["locate", "resync"],
  ["located", "resynced"],
  ["puzzle", "unread_order"],
  ["ingredient_report", "stock_changed"],
  ["menu_finalized", "check_market"],
  ["trade_proposal", "check_market"],
  ["settle", "turn_ended"],
  ["advise", "advice_wanted"],
  ["outreach", "outreach"],
]);

/** A phase's work used to travel as one message. A replay leaves out the part that today's agenda does not send. */
const WORK: Record<Phase, string[]> = {
  speaking: ["turn_started", "auction_open"],
  closed_bid: ["turn_started", "auction_open"],
  waiting: ["turn_started", "auction_closed"],
  serving: ["turn_started"],
  stopped: ["turn_ended"],
};

function translate({ type, data }: Stored): unknown[] {
  const phase = type === "phase_change" && Phase.safeParse(data.phase).data;
  if (phase)
    return WORK[phase].map((work) => ({ type: work, data: { ...data, probe: phase === "speaking" } }));
  return [{ type: RENAMED.get(type === "phase_directive" ? String(data.duty) : type) ?? type, data }];
}

/** One stored message may stand for several of today's. */
export const Format1Messages: z.ZodType<Message[]> = Stored.transform(translate).pipe(z.array(Message));

export function upgradeChunk(chunk: Chunk): Chunk {
  if (chunk.table !== "board") return chunk;
  return {
    ...chunk,
    rows: chunk.rows.map((row) => row.map((cell) => (cell === "doubt" ? "needsResync" : cell))),
  };
}
