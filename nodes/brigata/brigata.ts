import type { GameMemory } from "../../memory/memory.ts";
import type { Plate } from "../../memory/tables/operating.ts";
import { type Outgoing, ofType, outgoing } from "../messages.ts";
import { byMessage, type Step } from "../step.ts";
import { checkKitchen } from "./check-kitchen.ts";
import { serveReadyPlates } from "./serve.ts";

/** An event that comes again does so within this time. */
const ECHO_MS = 1000;

const inService = byMessage<"brigata">({
  async preparation_complete(_, deps, { task }) {
    const { memory } = deps;
    // One commit stores that the plates are ready, and that they are being served.
    const { checks, serving } = memory.tables.atomically(() => ({
      checks: ofType(task, "preparation_complete").flatMap(({ data }) => markReady(memory, data.dish)),
      serving: serveReadyPlates(deps),
    }));
    const { sent, tickets } = await serving;
    return { sent: [...checks, ...sent], tickets };
  },
  serve: (_, deps) => serveReadyPlates(deps),
  check_kitchen: (_, deps) => checkKitchen(deps),
});

/** The Brigata takes each plate to its customer, exactly once. */
export const brigata: Step = (state, deps) =>
  deps.memory.liveState.phase === "serving" ? inService(state, deps) : {};

/** The event names only the dish, so it is the oldest plate's. When that cannot be, the kitchen is asked. */
function markReady({ service, catalog, now }: GameMemory, dish: string): Outgoing[] {
  const plates = service.plates.filter((plate) => plate.dish === dish);
  // A plate that the server has confirmed goes before one whose call may never have arrived.
  const plate =
    plates.find(({ status }) => status === "cooking") ?? plates.find(({ status }) => status === "firing");
  if (!plate || plates.some((earlier) => mayBeEchoOf(earlier, plate, now())))
    return [outgoing("check_kitchen", {})];
  service.updatePlate(plate, { status: "ready", readyAt: now() });
  const recipeMs = catalog.byName.get(dish)?.preparationTimeMs;
  if (recipeMs) service.cookingPaces.push((now() - plate.firedAt) / recipeMs);
  return [];
}

/** A dish always takes as long, so a plate cannot be done much sooner than one that has just come out. */
function mayBeEchoOf({ firedAt, readyAt }: Plate, plate: Plate, now: number): boolean {
  return readyAt !== null && now - readyAt < ECHO_MS && now - plate.firedAt < 0.9 * (readyAt - firedAt);
}
