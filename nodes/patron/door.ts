import { phaseAllows } from "../../game/phases.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import type { House } from "../house.ts";

/** An open door and a menu, as soon as we have bid, save the turn if the waiting phase is lost to a fault. */
export async function openEarly(house: House): Promise<Outgoing[]> {
  await setDoor(true, "the bids are in", house);
  const { turn, menu } = house.memory.board;
  return turn === null || menu.length > 0
    ? []
    : [send("phase_directive", { to: "chef", turn, duty: "draft" })];
}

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
