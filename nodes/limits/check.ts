import type { ToolCall } from "../../game/tools.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { isWithinLimits } from "../../strategy/breach.ts";

/** The client asks this of every call. A probe may break a learned limit, since that is how one is tested. */
export function keepsToLimits(call: ToolCall, isProbe: boolean, memory: GameMemory): boolean {
  const { limits, catalog, liveState, market } = memory;
  const bounds = { limits: isProbe ? limits.ordered : limits.all, catalog, balance: liveState.balance };
  return isWithinLimits(call, bounds, market.entries);
}

/** Whether the menu that the server holds keeps to the standing orders. It may be an old one that we cannot replace. */
export function holdsOrderedMenu(memory: GameMemory): boolean {
  const items = memory.liveState.menu.filter(({ name }) => memory.catalog.byName.has(name));
  return keepsToLimits({ name: "save_menu", args: { items } }, true, memory);
}
