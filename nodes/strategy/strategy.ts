import { isAnotherGame } from "../../memory/another-game.ts";
import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { emptyLedger } from "../../memory/ledger.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { backoff } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { refreshRecipes } from "../limits/recipes.ts";
import { type DataOf, outgoing } from "../messages.ts";
import type { BrigadeState, Update } from "../state.ts";
import { byMessage } from "../step.ts";
import { gatherIntel } from "./intel.ts";

/** The Strategy Engine: it plans each turn, and gathers the intel that the next plan learns from. */
export const strategy = byMessage<"strategy">({
  turn_started: planTurn,
  limits_changed: (_, deps, state) => planAgain(deps, state),
  gather_intel: ({ turn }, deps) => gatherIntel(turn, deps),
});

async function planTurn(
  { turn }: DataOf<"turn_started">,
  deps: Dependencies,
  state: BrigadeState,
): Promise<Update> {
  const { client, memory, engine, log } = deps;
  const { liveState } = memory;
  if (turn !== liveState.turn || liveState.phase === "stopped" || memory.ledger) return {};
  const untilPhaseEnds = { signal: memory.phaseSignal, retries: Infinity };
  const [restaurants] = await Promise.all([
    client.read.restaurants(untilPhaseEnds),
    refreshRecipes(deps),
    engine.followOrders(memory),
  ]);
  if (isAnotherGame(memory, turn, restaurants))
    return { sent: [outgoing("another_game", { game: memory.gameId })] };
  const { balance: openingBalance } = noteRestaurants(memory, restaurants);
  const isLate = isPastAuction(memory);
  if (!isLate) storeSnapshot(memory, turn, "opening", restaurants);

  const plan = engine.plan(memory, state);
  memory.openLedger(emptyLedger({ turnId: turn, strategy: engine.name, openingBalance, plan, isLate }));
  log.info({ turn, plan: plan.explanation }, "planned the turn");
  return { plan, sent: [outgoing("phase_directive", {})] };
}

/** Null after a gap in this turn's events, when the phase after the auction looks like those before it. */
function isPastAuction({ liveState, service }: GameMemory): boolean | null {
  if (liveState.phase !== "speaking" && liveState.phase !== "closed_bid") return true;
  return liveState.announcedAt === null || Number.isNaN(service.ordersHeard) ? null : false;
}

/** Before the auction closes the whole plan can change, and until service the menu. */
async function planAgain({ memory, engine, log }: Dependencies, state: BrigadeState): Promise<Update> {
  await engine.followOrders(memory);
  const { liveState, ledger } = memory;
  if ((liveState.needsResync.phase || liveState.needsResync.turn) && ledger)
    return { sent: [outgoing("limits_changed", {}, backoff(liveState, 0))] };
  if (!ledger || liveState.phase === "serving" || liveState.phase === "stopped") return {};
  if (liveState.phase === "waiting") return { sent: [outgoing("stock_changed", {})] };

  const fresh = engine.plan(memory, state);
  // A basket can be replaced but not withdrawn, so the plan that it was bought for stays.
  const plan = fresh.bids.length === 0 && ledger.bids?.length ? ledger.plan : fresh;
  memory.updateLedger({ plan, strategy: engine.name });
  log.info({ turn: plan.turn, plan: plan.explanation }, "planned the turn again");
  return { plan, sent: [outgoing("phase_directive", {})] };
}
