import { TURNS_ON_RECORD } from "../../game/rules.ts";
import { renamedTools, unknownTools } from "../../game/tools.ts";
import { noteRestaurants, storeBids, storeMeals, storeSnapshot } from "../../memory/intel.ts";
import { excerpt } from "../../tools/game/intake.ts";
import { isPermanent, RequestError } from "../../tools/game/request-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { announceNewForm } from "../limits/notices.ts";
import type { Update } from "../state.ts";

/** Reads whatever the tables still lack about a turn, as far as the phase has made it known. */
export async function gatherIntel(turnId: number, deps: Dependencies): Promise<Update> {
  const { client, memory } = deps;
  const { liveState, tables, phaseSignal: signal } = memory;
  if (liveState.turn === null || liveState.turn - turnId >= TURNS_ON_RECORD) return {};
  const phase = liveState.turn === turnId ? liveState.phase : "stopped";

  if (phase === "serving" && !tables.intel_restaurant_snapshots.count({ turnId, stage: "service" })) {
    const restaurants = await client.read.restaurants({ signal, retries: Infinity });
    liveState.set({ isOpen: noteRestaurants(memory, restaurants).isOpen });
    storeSnapshot(memory, turnId, "service", restaurants);
  }
  if (phase !== "serving") await noteUnknownTools(deps);
  // A history with no filled bid may have been read before the auction was settled.
  if (!tables.intel_all_bids.count({ turnId, status: "COMPLETED" })) await readBids(turnId, deps);
  if (phase !== "stopped") return {};

  await readRivalMeals(turnId, deps);
  return {};
}

/** Play needs none of it, so a history that stays unreadable is said once, and holds up no other read. */
async function readBids(turnId: number, { client, memory, log }: Dependencies): Promise<void> {
  try {
    storeBids(memory, turnId, await client.read.bidHistory(turnId, { urgency: "background" }));
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    log.debug({ err: error }, "the bid history cannot be read");
    if (error.fault !== "status" || error.status === 400) return;
    memory.notify({
      kind: "failing_read",
      subject: "/bid_history",
      text: `The bid history cannot be read (${error.message}). Opuscoli plays on and asks again in every turn, but until then it learns nothing of its rivals' bids.`,
    });
  }
}

async function noteUnknownTools({ client, addedTools, memory, log }: Dependencies): Promise<void> {
  const listed = await client.read.tools().catch((err) => log.debug({ err }, "cannot list the tools"));
  // A notice is given once, so the more telling one goes first.
  for (const [old, { name }] of renamedTools(listed ?? [])) announceNewForm(memory, old, name);
  for (const { name, description = "" } of unknownTools(listed ?? [], addedTools)) {
    const tool = excerpt(`${JSON.stringify(name)} ${description && `(${description})`}`);
    memory.notify({
      kind: "unknown_tool",
      subject: excerpt(name),
      text: `The server lists a tool that Opuscoli does not know: ${tool}. If the game needs it called, add an extension for it.`,
    });
  }
}

/** The longest menus first, since they teach the most. It stops at a refusal, or when service needs the reads. */
async function readRivalMeals(turnId: number, { client, memory, log }: Dependencies): Promise<void> {
  const unread = memory.tables.intel_restaurant_snapshots
    .find({ turnId, stage: "service" }, { orderBy: "menuSize", descending: true })
    .filter(({ isOpen, menuSize, mealsRead }) => isOpen && menuSize > 0 && !mealsRead);
  try {
    for (const { restaurantId } of unread) {
      if (memory.liveState.phase === "waiting" || memory.liveState.phase === "serving") return;
      const meals = await client.read.meals(turnId, restaurantId, { urgency: "background" });
      storeMeals(memory, turnId, restaurantId, meals);
    }
  } catch (error) {
    log[isPermanent(error) ? "debug" : "warn"]({ err: error }, "rivals' meals cannot be read");
  }
}
