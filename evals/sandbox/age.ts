import type { GameMemory } from "../../memory/memory.ts";

/**
 * The player reads the wall clock, while the sandbox's time jumps and stands still. This moves the moments
 * that the player measures from, so that `ms` more seem to have passed, or fewer if it is negative.
 */
export function age({ liveState, service, market, deals, tables }: GameMemory, ms: number): void {
  const moved = (time: number | null): number | null => time && time - ms;
  tables.atomically(() => {
    liveState.set({ announcedAt: moved(liveState.announcedAt) });
    market.readAt = moved(market.readAt) ?? 0;
    for (const deal of deals.rows) deals.update(deal, { dueAt: moved(deal.dueAt) });
    for (const plate of service.plates)
      service.updatePlate(plate, { firedAt: plate.firedAt - ms, readyAt: moved(plate.readyAt) });
  });
}
