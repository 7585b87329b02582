import { phaseAllows } from "../../game/phases.ts";
import type { Outgoing } from "../../memory/messages.ts";
import type { House } from "../house.ts";

export async function setDoor(
  isOpen: boolean,
  reason: string,
  { client, memory, log }: House,
): Promise<Outgoing[]> {
  const { board, phaseSignal } = memory;
  const call = { name: "update_restaurant_is_open", args: { is_open: isOpen } } as const;
  if (!board.phase || !phaseAllows(board.phase, call)) return [];
  if ((await client.insist(call, phaseSignal)).status === "done") {
    log[isOpen === board.isOpen ? "debug" : "info"]({ reason }, isOpen ? "opened" : "closed");
    board.set({ isOpen });
  }
  return [];
}
