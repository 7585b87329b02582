import { phaseAllows } from "../../game/phases.ts";
import { canCookDish } from "../../game/stock.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import { byMessage } from "../step.ts";

/** The Patron alone opens and closes the restaurant. */
export const door = byMessage<"door">({
  // An open door and a menu, as soon as we have bid, save the turn if the waiting phase is lost to a fault.
  async bids_placed(_, deps) {
    await setDoor(true, "the bids are in", deps);
    return deps.memory.liveState.menu.length > 0 ? [] : [outgoing("menu_wanted", {})];
  },
  menu_ready(_, deps, { menu = [], stock = {} }) {
    const dishes = menu.filter(({ name }) => canCookDish(deps.memory.catalog, name, stock)).length;
    return setDoor(dishes > 0, `${dishes} dishes can be cooked`, deps);
  },
  close_request: ({ reason }, deps) => (deps.memory.liveState.isOpen ? setDoor(false, reason, deps) : []),
});

async function setDoor(
  isOpen: boolean,
  reason: string,
  { client, memory, log }: Dependencies,
): Promise<Outgoing[]> {
  const { liveState, phaseSignal } = memory;
  const call = { name: "update_restaurant_is_open", args: { is_open: isOpen } } as const;
  if (!liveState.phase || !phaseAllows(liveState.phase, call)) return [];
  if ((await client.callWithRetry(call, phaseSignal)).status === "done") {
    log[isOpen === liveState.isOpen ? "debug" : "info"]({ reason }, isOpen ? "opened" : "closed");
    liveState.set({ isOpen });
  }
  return [];
}
