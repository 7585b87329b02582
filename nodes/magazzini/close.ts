import { isLive } from "../../game/wire.ts";
import { isPending } from "../../memory/deals.ts";
import { advanceCall, callsOf, isOpen } from "../../memory/trades.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, ofType, outgoing } from "../messages.ts";
import { reviewDeals } from "./deals.ts";
import { entryOf } from "./settle.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";
import { readMarket } from "./survey.ts";

/** The last look at a turn's market. It fills the intel table, and settles our entries for the Evaluator. */
export async function closeMarket({ task }: MagazziniState, deps: Dependencies): Promise<MagazziniUpdate> {
  const sent: Outgoing[] = [];
  for (const { data } of ofType(task, "close_market")) {
    await closeTurn(data.turn, deps);
    if (data.isAwaited) sent.push(outgoing("turn_ended", { turn: data.turn }));
  }
  return { sent };
}

async function closeTurn(turn: number, { client, memory, log }: Dependencies): Promise<void> {
  const { liveState, market, deals } = memory;
  const isUnsettled = callsOf(memory, turn).rows.some(isOpen);
  // An entry last seen live has ended by now, and only the list says how.
  const hasNews = market.isStale || [...market.entries.values()].some(isLive);
  const isRead =
    (isUnsettled || hasNews || deals.rows.some(isPending)) &&
    (await readMarket({ client }, memory, turn, { urgency: isUnsettled ? "turn" : "background" }).then(
      () => true,
      (error) => log.warn({ err: error }, "cannot read the market as the turn ends"),
    ));
  if (turn === liveState.turn) reviewDeals(memory, true);
  for (const call of callsOf(memory, turn).rows.filter(isOpen)) {
    // The stock has expired, so only the closing balance can tell whether it was we who took a rival's entry.
    const hasTraded = entryOf(memory, call)?.status === "closed";
    if (call.kind === "take" && (hasTraded || !isRead)) advanceCall(memory, call, "unknown");
    else if (hasTraded) advanceCall(memory, call, "traded");
    else advanceCall(memory, call, call.status === "listed" ? "withdrawn" : "void");
  }
}
