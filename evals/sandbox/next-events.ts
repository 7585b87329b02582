import { sortBy } from "es-toolkit";
import { lanesDue, takeBatch } from "../../graph/scheduler.ts";
import { runsAlone } from "../../nodes/edges.ts";
import { type Message, routeOf } from "../../nodes/messages.ts";
import type { Lane } from "../../nodes/routes.ts";
import { applyAction } from "./actions.ts";
import type { World } from "./world.ts";

/** No customer waits on these. */
const UNHURRIED: readonly Lane[] = ["reconcile", "market", "intel"];

/**
 * Moves the game on until there is something for the brigade; nothing means that the command is done. With
 * `oneAtATime` it is one run's messages, as in live play. Otherwise the lanes that may run side by side share a step.
 */
export function nextEvents(world: World, oneAtATime: boolean): Message[] {
  const { queue, actions, backend } = world;
  const { now } = backend.deps.clock;
  const due = (): Lane[] => lanesDue(queue, now());
  for (let isStuck = false; due().every((lane) => !oneAtATime && !isStuck && canWait(lane, world)); ) {
    const [action, before] = [actions[0], now()];
    if (action?.kind === "pause") {
      actions.shift();
      return [];
    }
    if (!action || (due().length > 0 && action.kind !== "reach")) break;
    actions.splice(0, 1, ...applyAction(action, world));
    isStuck = now() === before && actions[0]?.kind === "reach";
  }

  const lanes = due();
  const alone = oneAtATime ? lanes[0] : lanes.find(runsAlone);
  if (alone) return takeBatch(queue, alone, now());
  const events: Message[] = [];
  for (const lane of lanes) while (due().includes(lane)) events.push(...takeBatch(queue, lane, now()));
  return sortBy(events, [placeInStep]);
}

/** While a phase is played out, these go along with a later wave, so service takes at most one step for each. */
function canWait(lane: Lane, { queue, backend }: World): boolean {
  if (lane !== "orders" && lane !== "plates") return UNHURRIED.includes(lane);
  // A follow-up that a customer waits on skips one wave at most.
  const now = backend.deps.clock.now();
  return backend.followsOurPace && (queue[lane] ?? []).every((one) => one.isFollowUp && one.dueAt >= now);
}

/** Branches take turns. With `/meals` read between the orders and the plates, no plate is held for another read. */
function placeInStep(message: Message): number {
  if (routeOf(message).lane === "orders") return 0;
  return message.type === "check_meals" ? 1 : 2;
}
