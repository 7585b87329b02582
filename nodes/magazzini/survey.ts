import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { ReadOptions } from "../../tools/game/reads.ts";
import type { Dependencies } from "../dependencies.ts";
import { ofType, outgoing } from "../messages.ts";
import { type Cause, causesToLook } from "./causes.ts";
import { stockMoves } from "./report.ts";
import { settleListings } from "./settle.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";

/** The least time between two reads of the list: when someone waits on us, and when not. */
const [URGENT_GAP_MS, GAP_MS] = [1000, 4000];
/** An entry ends unannounced, and a notice can be lost, so an older list is read again. */
const MAX_AGE_MS = 15_000;
const URGENT: readonly Cause[] = ["call", "order", "deal"];

/** Reads the list if there is cause and it may have changed. The visit goes on only with a list that is current. */
export async function surveyMarket({ task }: MagazziniState, deps: Dependencies): Promise<MagazziniUpdate> {
  const { client, memory, log } = deps;
  const { liveState, market, phaseSignal: signal } = memory;
  if (ofType(task, "market_notice").length > 0) market.isStale = true;
  const causes = causesToLook(deps);
  if (causes.length === 0 || liveState.turn === null) return {};

  const visit = { causes, stockMoves: stockMoves(memory) };
  const isUrgent = causes.some((cause) => URGENT.includes(cause));
  // Most reads stay free for customers, however fast the server runs.
  const gap = Math.max(
    scaleToServerSpeed(liveState, isUrgent ? URGENT_GAP_MS : GAP_MS, 25),
    3 * client.read.spacingMs,
  );
  const maxAge = Math.max(scaleToServerSpeed(liveState, MAX_AGE_MS, 300), gap);
  const age = memory.now() - market.readAt;
  if (!market.isStale && age < maxAge) return { visit, sent: [outgoing("check_market", {}, maxAge - age)] };
  if (age < gap) return { sent: [outgoing("check_market", {}, gap - age)] };

  try {
    await readMarket(deps, memory, liveState.turn, { urgency: isUrgent ? "turn" : "background", signal });
    return { visit, sent: [outgoing("check_market", {}, maxAge)] };
  } catch (error) {
    log.debug({ err: error }, "cannot read the market");
    return { sent: [outgoing("check_market", {}, scaleToServerSpeed(liveState, GAP_MS, gap))] };
  }
}

export async function readMarket(
  { client }: Pick<Dependencies, "client">,
  memory: GameMemory,
  turn: number,
  options: ReadOptions,
): Promise<void> {
  const { market, tables } = memory;
  const readAt = memory.now();
  const entries = await client.read.marketEntries({ ...options, only: (id) => market.isWanted(Number(id)) });
  Object.assign(market, { readAt, isStale: false });
  // A listing is known by being new, so it must be claimed in the same write that stores it.
  tables.atomically(() => settleListings(memory, turn, market.merge(entries, turn)));
}
