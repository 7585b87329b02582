import { noteRestaurants, storeSnapshot } from "../../memory/intel.ts";
import { send } from "../../memory/messages.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import { emptyBooks } from "../../memory/till.ts";
import type { House } from "../house.ts";
import { gatherIntel } from "./intel.ts";

/** The Strategy Engine: it plans each turn, and gathers the intel that the next plan learns from. */
export function strategy({ task: [message] }: BrigadeState, house: House): Promise<BrigadeUpdate> {
  return message?.type === "gather_intel" ? gatherIntel(message.data.turn, house) : planTurn(house);
}

async function planTurn({ client, memory, engine, log }: House): Promise<BrigadeUpdate> {
  const { turn } = memory.board;
  if (turn === null || memory.books) return {};
  const untilPhaseEnds = { signal: memory.phaseSignal, retries: Infinity };
  if (memory.catalog.recipes.length === 0) memory.setRecipes(await client.read.recipes(untilPhaseEnds));
  const restaurants = await client.read.restaurants(untilPhaseEnds);
  const us = noteRestaurants(memory, restaurants);
  if (memory.board.phase === "speaking" || memory.board.phase === "closed_bid") {
    storeSnapshot(memory, turn, "opening", restaurants);
  }

  const plan = engine.plan(memory);
  memory.openBooks(emptyBooks(turn, engine.name, us.balance, plan));
  log.info({ turn, plan: plan.explanation }, "planned the turn");
  const notes = memory.tables.turn_summary.find({ turnId: turn - 1 })[0]?.notes;
  return { plan, notes, sent: [send("phase_directive", { to: "chef", turn, duty: "request", notes })] };
}
