import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { send } from "../../memory/messages.ts";
import { emptyLedger } from "../../memory/payments.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../dependencies.ts";
import { gatherIntel } from "./intel.ts";

/** The Strategy Engine: it plans each turn, and gathers the intel that the next plan learns from. */
export function strategy({ task: [message] }: BrigadeState, deps: Dependencies): Promise<BrigadeUpdate> {
  return message?.type === "gather_intel" ? gatherIntel(message.data.turn, deps) : planTurn(deps);
}

async function planTurn({ client, memory, engine, log }: Dependencies): Promise<BrigadeUpdate> {
  const { turn } = memory.liveState;
  if (turn === null || memory.ledger) return {};
  const untilPhaseEnds = { signal: memory.phaseSignal, retries: Infinity };
  if (memory.catalog.recipes.length === 0) memory.setRecipes(await client.read.recipes(untilPhaseEnds));
  const restaurants = await client.read.restaurants(untilPhaseEnds);
  const us = noteRestaurants(memory, restaurants);
  if (memory.liveState.phase === "speaking" || memory.liveState.phase === "closed_bid") {
    storeSnapshot(memory, turn, "opening", restaurants);
  }

  const plan = engine.plan(memory);
  memory.openLedger(emptyLedger(turn, engine.name, us.balance, plan));
  log.info({ turn, plan: plan.explanation }, "planned the turn");
  const notes = memory.tables.turn_summary.find({ turnId: turn - 1 })[0]?.notes;
  return { plan, notes, sent: [send("phase_directive", { to: "chef", turn, duty: "request", notes })] };
}
