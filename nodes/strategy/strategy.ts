import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { emptyLedger } from "../../memory/payments.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, outgoing } from "../messages.ts";
import type { BrigadeState, Update } from "../state.ts";
import { byMessage } from "../step.ts";
import { gatherIntel } from "./intel.ts";

/** The Strategy Engine: it plans each turn, and gathers the intel that the next plan learns from. */
export const strategy = byMessage<"strategy">({
  turn_started: planTurn,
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
  if (memory.catalog.recipes.length === 0) memory.setRecipes(await client.read.recipes(untilPhaseEnds));
  const restaurants = await client.read.restaurants(untilPhaseEnds);
  const us = noteRestaurants(memory, restaurants);
  if (liveState.phase === "speaking" || liveState.phase === "closed_bid") {
    storeSnapshot(memory, turn, "opening", restaurants);
  }

  const plan = engine.plan(memory, state);
  memory.openLedger(emptyLedger(turn, engine.name, us.balance, plan));
  log.info({ turn, plan: plan.explanation }, "planned the turn");
  return { plan, sent: [outgoing("phase_directive", {})] };
}
