import { phaseAllows } from "../../game/phases.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import type { Dependencies } from "../dependencies.ts";

/** An open door and a menu, as soon as we have bid, save the turn if the waiting phase is lost to a fault. */
export async function openEarly(deps: Dependencies): Promise<Outgoing[]> {
  await setDoor(true, "the bids are in", deps);
  const { turn, menu } = deps.memory.liveState;
  return turn === null || menu.length > 0
    ? []
    : [send("phase_directive", { to: "chef", turn, duty: "draft" })];
}

export async function setDoor(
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
