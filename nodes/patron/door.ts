import { phaseAllows } from "../../game/phases.ts";
import { canCookDish } from "../../game/stock.ts";
import { isServersRefusal } from "../../tools/game/client.ts";
import { afterRefusal } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import { byMessage } from "../step.ts";

/** The Patron alone opens and closes the restaurant. */
export const door = byMessage<"door">({
  // An open door and the drafted menu, as soon as we have bid, save the turn if the waiting phase is lost to a fault.
  async bids_placed(_, deps) {
    await setDoor(true, "the bids are in", deps);
    return [];
  },
  async menu_ready(_, deps, { menu = [], stock = {} }) {
    const dishes = menu.filter(({ name }) => canCookDish(deps.memory.catalog, name, stock)).length;
    const isRefused = await setDoor(dishes > 0, `${dishes} dishes can be cooked`, deps);
    return isRefused ? [outgoing("menu_ready", {}, afterRefusal(deps.memory.liveState))] : [];
  },
  async close_request({ reason }, deps) {
    if (deps.memory.liveState.isOpen) await setDoor(false, reason, deps);
    return [];
  },
});

/** Says whether the server refused. */
async function setDoor(
  isOpen: boolean,
  reason: string,
  { client, memory, log }: Dependencies,
): Promise<boolean> {
  const { liveState, phaseSignal } = memory;
  const call = { name: "update_restaurant_is_open", args: { is_open: isOpen } } as const;
  if (!liveState.phase || !phaseAllows(liveState.phase, call)) return false;
  const outcome = await client.callWithRetry(call, phaseSignal);
  if (outcome.status === "done") {
    log[isOpen === liveState.isOpen ? "debug" : "info"]({ reason }, isOpen ? "opened" : "closed");
    liveState.set({ isOpen });
  }
  return isServersRefusal(outcome) && !phaseSignal.aborted;
}
