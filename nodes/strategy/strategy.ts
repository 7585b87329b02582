import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { emptyLedger } from "../../memory/payments.ts";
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
  const us = noteRestaurants(memory, restaurants);
  if (liveState.phase === "speaking" || liveState.phase === "closed_bid") {
    storeSnapshot(memory, turn, "opening", restaurants);
  }

  const plan = engine.plan(memory, state);
  memory.openLedger(emptyLedger(turn, engine.name, us.balance, plan));
  log.info({ turn, plan: plan.explanation }, "planned the turn");
  return { plan, sent: [outgoing("phase_directive", {})] };
}

/** Before the auction closes the whole plan can change, and until service the menu. */
async function planAgain({ memory, engine, log }: Dependencies, state: BrigadeState): Promise<Update> {
  await engine.followOrders(memory);
  const { liveState, ledger } = memory;
  if (liveState.needsResync.phase && ledger)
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
