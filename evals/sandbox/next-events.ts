import { lanesDue, takeBatch } from "../../graph/scheduler.ts";
import { runsAlone } from "../../nodes/edges.ts";
import type { Message } from "../../nodes/messages.ts";
import type { Lane } from "../../nodes/routes.ts";
import { applyAction } from "./actions.ts";
import type { World } from "./world.ts";

/** No customer waits on these, so while a phase is played out they go along with its next wave. */
const UNHURRIED: readonly Lane[] = ["reconcile", "market", "intel"];

/**
 * Moves the game on until there is something for the brigade; nothing means that the command is done. With
 * `oneAtATime` it is one run's messages, as in live play. Otherwise the lanes that may run side by side share a step.
 */
export function nextEvents(world: World, oneAtATime: boolean): Message[] {
  const { queue, actions, backend } = world;
  const { now } = backend.deps.clock;
  const due = (): Lane[] => lanesDue(queue, now());
  for (let isStuck = false; due().every((lane) => !oneAtATime && !isStuck && UNHURRIED.includes(lane)); ) {
    const [action, before] = [actions[0], now()];
    const isPlayingOut = action?.kind === "reach" && action.phase !== backend.progress().phase;
    if (!action || (due().length > 0 && !isPlayingOut)) break;
    actions.splice(0, 1, ...applyAction(action, world));
    isStuck = now() === before;
  }

  const lanes = due();
  const alone = oneAtATime ? lanes[0] : lanes.find(runsAlone);
  if (alone) return takeBatch(queue, alone, now());
  const events: Message[] = [];
  for (const lane of lanes) while (due().includes(lane)) events.push(...takeBatch(queue, lane, now()));
  return events;
}
