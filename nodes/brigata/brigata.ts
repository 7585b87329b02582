import type { GameMemory } from "../../memory/memory.ts";
import { type Outgoing, ofType, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import type { Plate } from "../../memory/tables/operating.ts";
import type { Dependencies } from "../dependencies.ts";
import { checkKitchen } from "./check-kitchen.ts";
import { serveReadyPlates } from "./serve.ts";

/** An event that comes again does so within this time. */
const ECHO_MS = 1000;

/** The Brigata takes each plate to its customer, exactly once. */
export async function brigata({ task }: BrigadeState, deps: Dependencies): Promise<BrigadeUpdate> {
  if (deps.memory.liveState.phase !== "serving") return {};
  if (task[0]?.type === "check_kitchen") return { sent: await checkKitchen(deps) };

  const doubts = ofType(task, "preparation_complete").flatMap(({ data }) =>
    markReady(deps.memory, data.dish),
  );
  const { sent, tickets } = await serveReadyPlates(deps);
  return { sent: [...doubts, ...sent], tickets };
}

/** The event names only the dish, so it is the oldest plate's. When that cannot be, the kitchen is asked. */
function markReady({ service, catalog }: GameMemory, dish: string): Outgoing[] {
  const plates = service.plates.filter((plate) => plate.dish === dish);
  // A plate that the server has confirmed goes before one whose call may never have arrived.
  const plate =
    plates.find(({ status }) => status === "cooking") ?? plates.find(({ status }) => status === "firing");
  if (!plate || plates.some((earlier) => mayBeEchoOf(earlier, plate))) return [send("check_kitchen", {})];
  service.updatePlate(plate, { status: "ready", readyAt: moment() });
  const recipeMs = catalog.byName.get(dish)?.preparationTimeMs;
  if (recipeMs) service.cookingPaces.push((moment() - plate.firedAt) / recipeMs);
  return [];
}

/** A dish always takes as long, so a plate cannot be done much sooner than one that has just come out. */
function mayBeEchoOf({ firedAt, readyAt }: Plate, plate: Plate): boolean {
  const now = moment();
  return readyAt !== null && now - readyAt < ECHO_MS && now - plate.firedAt < 0.9 * (readyAt - firedAt);
}
