import { countBy, median } from "es-toolkit";
import { addStock, type Stock } from "../../game/stock.ts";
import type { Restaurant } from "../../game/wire.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { isInDoubt, markServed, recallPlate, type ServiceState } from "../../memory/service.ts";
import type { Plate, Ticket } from "../../memory/tables/operating.ts";
import { unfire } from "../../memory/tickets.ts";

// `busy` lists the plates that moved during the read. It may show them before or after, so it proves nothing of them.

/** A plate that is this much later than its recipe says will never come. */
const GRACE_MS = 5000;
const MARGIN = 1.1;

/** Accounts for each ready plate that the kitchen lists, and for each that it should list and does not. */
export function reconcilePlates(memory: GameMemory, us: Restaurant, busy: readonly Plate[]): void {
  const { service, liveState, catalog } = memory;
  const listed = us.kitchen.filter(({ preparationId }) => !liveState.stalePlates.includes(preparationId));
  const ready = countBy(
    listed.filter(({ status }) => status === "ready"),
    ({ dish }) => dish,
  );
  const open = service.plates.filter(({ status }) =>
    ["firing", "cooking", "ready", "serving"].includes(status),
  );

  for (const dish of new Set([...Object.keys(ready), ...open.map((plate) => plate.dish)])) {
    if (busy.some((plate) => plate.dish === dish && plate.readyAt !== null)) continue;
    const plates = open.filter((plate) => plate.dish === dish);
    const inState = (state: Plate["status"]): Plate[] => plates.filter(({ status }) => status === state);
    const [serving, unfinished] = [inState("serving"), [...inState("cooking"), ...inState("firing")]];
    let unexplained = (ready[dish] ?? 0) - inState("ready").length;

    // A plate whose serving had no reply is either still there or was eaten.
    for (const plate of serving) {
      const ticket = service.tickets.find(({ ticketId }) => ticketId === plate.ticketId);
      if (unexplained-- > 0) recallPlate(service, plate, "ready");
      else if (ticket?.outcome === "serving") markServed(service, ticket);
      else service.updatePlate(plate, { status: "served" });
    }
    const dueMs = (catalog.byName.get(dish)?.preparationTimeMs ?? 0) + GRACE_MS;
    for (const plate of unfinished) {
      const isListed = unexplained-- > 0;
      if (isListed && hasHadItsTime(memory, plate))
        service.updatePlate(plate, { status: "ready", readyAt: memory.now() });
      if (isListed || busy.includes(plate)) continue;
      const eater = plate.readyAt === null ? undefined : servedDespiteRefusal(service, dish);
      if (eater) service.updatePlate(plate, { status: "served", ticketId: eater.ticketId });
      else if (memory.now() - plate.firedAt > dueMs) service.updatePlate(plate, { status: "void" });
    }
    while (unexplained-- > 0) service.updatePlate(service.addPlate(dish, "ready"), { readyAt: memory.now() });
  }
}

/** A meal that `/meals` shows as served, though no plate of ours was accepted for it, took the one that was refused. */
function servedDespiteRefusal({ tickets, plates }: ServiceState, dish: string): Ticket | undefined {
  return tickets.find(
    ({ outcome, refusals, interpretedDish, ticketId }) =>
      outcome === "served" &&
      refusals > 0 &&
      interpretedDish === dish &&
      !plates.some((plate) => plate.ticketId === ticketId),
  );
}

/** A server may list a plate as ready while it still cooks, so the listing alone is not enough. */
function hasHadItsTime(
  { service, liveState, catalog, now }: GameMemory,
  { dish, firedAt, readyAt }: Plate,
): boolean {
  const recipeMs = catalog.byName.get(dish)?.preparationTimeMs ?? 0;
  const paces = service.cookingPaces.slice(-5);
  const cookingMs = paces.length > 0 ? recipeMs * median(paces) : scaleToServerSpeed(liveState, recipeMs, 0);
  // One that was taken out too early goes back for a while.
  const dueAt = readyAt === null ? firedAt + cookingMs * MARGIN : readyAt + cookingMs / 3;
  return now() >= dueAt;
}

/**
 * Our count has already given up the ingredients of each plate in doubt. If the server still holds them, the
 * call never arrived. With nothing in doubt, the server's count replaces ours.
 */
export function reconcileStock(memory: GameMemory, us: Restaurant, busy: readonly Plate[]): void {
  const { service, liveState, catalog } = memory;
  const ingredientsOf = ({ dish }: Plate): Stock => catalog.byName.get(dish)?.ingredients ?? {};
  const justFired = busy.filter(({ readyAt }) => readyAt === null);
  const unsure = justFired.reduce<Stock>((units, plate) => addStock(units, ingredientsOf(plate)), {});

  for (const plate of service.plates) {
    if (plate.status !== "firing" || !isInDoubt(service, plate) || busy.includes(plate)) continue;
    const spare = Object.entries(ingredientsOf(plate)).map(([ingredient, units]) => {
      const most = (us.inventory[ingredient] ?? 0) - (liveState.stock[ingredient] ?? 0) - units;
      return { most, least: most - (unsure[ingredient] ?? 0) };
    });
    if (spare.some(({ most }) => most < 0)) service.updatePlate(plate, { status: "cooking" });
    else if (spare.every(({ least }) => least >= 0)) unfire(memory, plate);
  }

  const isSettled = justFired.length === 0 && !service.plates.some(({ status }) => status === "firing");
  if (isSettled) memory.holdings.recount(us.inventory);
}
