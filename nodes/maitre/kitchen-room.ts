import { printable } from "../../game/text.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Plate } from "../../memory/tables/operating.ts";

/** Fewer refusals in a service than these are taken for passing faults. */
export const QUICK_TRIES = 3;
const ONE_MORE_EVERY_MS = 1000;

/**
 * How many plates may be fired now. A kitchen that keeps refusing may be full, or may limit our calls. So after a
 * refusal each finished plate is replaced, and one more is tried every second, until the next.
 */
export function kitchenRoom({ service: { plates }, liveState, now }: GameMemory): number {
  const refused = plates.filter(({ status }) => status === "refused");
  const last = refused.at(-1);
  if (!last || refused.length < QUICK_TRIES) return Infinity;
  const finished = plates.filter(({ readyAt }) => readyAt !== null && readyAt > last.firedAt);
  const fired = plates.filter(({ plateId, status }) => plateId > last.plateId && status !== "void");
  const more = Math.floor((now() - last.firedAt) / scaleToServerSpeed(liveState, ONE_MORE_EVERY_MS, 25));
  return finished.length + more - fired.length;
}

/** The dish's refused plates since the kitchen last took one. */
export function refusalsOf({ service }: GameMemory, dish: string): Plate[] {
  const tried = service.plates.filter((plate) => plate.dish === dish && plate.status !== "void");
  const taken = tried.findLastIndex(({ status }) => status !== "refused" && status !== "firing");
  return tried.slice(taken + 1).filter(({ status }) => status === "refused");
}

/** Call it as the kitchen takes a plate. Only then is it known that a refusal was not for want of stock. */
export function noteIfRefusedBefore(memory: GameMemory, dish: string): void {
  const { plates, kitchenRefusal } = memory.service;
  if (
    kitchenRefusal === undefined ||
    !plates.some((plate) => plate.dish === dish && plate.status === "refused")
  )
    return;
  memory.notify({
    kind: "refused_call",
    subject: "prepare_dish, for a while",
    text: printable(
      `The server refused to cook ${dish}, with "${kitchenRefusal.slice(0, 160)}", and took it later. If that goes on, it may limit the plates on the fire or the rate of calls: check the organisers' announcements. Opuscoli fires plates as fast as they are taken.`,
    ),
  });
}
