import { PHASES, type Phase } from "../../game/phases.ts";
import { lanesDue, nextDueAt, postEvent } from "../../graph/scheduler.ts";
import { hasPlateToServe } from "../../memory/service.ts";
import type { Message } from "../../nodes/messages.ts";
import { type Announcement, type Letter, type Order, readCommand, type SandboxCommand } from "./command.ts";
import type { World } from "./world.ts";

/** Delayed messages due within this time run once before the command returns. */
const SETTLE_MS = 2000;

/** One thing that a command has yet to do. */
export type Action =
  | { readonly kind: "reach"; readonly phase: Phase; readonly lookedIn?: Phase }
  | { readonly kind: "seat"; readonly order: Order }
  | { readonly kind: "write"; readonly letter: Letter }
  | { readonly kind: "emit"; readonly event: Announcement }
  | { readonly kind: "wait"; readonly ms: number }
  | { readonly kind: "settle" }
  /** Ends the command, and leaves the looks that are due for the next. */
  | { readonly kind: "pause" };

export function actionsFor(command: SandboxCommand, phase: Phase): Action[] {
  const read = readCommand(command);
  const reach = (to: Phase): Action => ({ kind: "reach", phase: to });
  const settle: Action = { kind: "settle" };
  const inTurn = phase === "stopped" ? [reach("speaking")] : [];
  // Before the first customer there is nothing to look at.
  if (read === "next phase" && phase === "waiting") return [reach("serving"), { kind: "pause" }];
  if (read === "next phase") return [reach(PHASES[PHASES.indexOf(phase) + 1] ?? "speaking"), settle];
  if (read === "play a turn") return [...inTurn, reach("stopped"), settle];
  if ("order" in read) return [reach("serving"), { kind: "seat", order: read }, settle];
  if ("event" in read) return [...inTurn, { kind: "emit", event: read }, settle];
  return [...inTurn, { kind: "write", letter: read }, settle];
}

/** Moves the game on, and queues the events that come of it. Returns what is left of the action. */
export function applyAction(action: Exclude<Action, { kind: "pause" }>, world: World): Action[] {
  const { backend, queue } = world;
  const { now } = backend.deps.clock;
  const { phase, isOver } = backend.progress();
  function post(events: readonly Message[]): void {
    for (const event of events) postEvent(queue, event, now());
  }

  switch (action.kind) {
    case "reach": {
      if (phase === action.phase || isOver) return [];
      const wave = backend.nextWave();
      if (!wave && hasLastWork(world, action.lookedIn === phase)) return [{ ...action, lookedIn: phase }];
      post(wave ?? backend.endPhase());
      return [action];
    }
    case "seat":
      return [
        { kind: "wait", ms: 0 },
        { kind: "wait", ms: backend.seat(action.order) },
      ];
    case "write":
      backend.write(action.letter);
      return [{ kind: "wait", ms: 0 }];
    case "emit":
      backend.emit(action.event);
      return [{ kind: "wait", ms: 0 }];
    case "wait":
      post(backend.wait(action.ms));
      return [];
    case "settle":
      return nextDueAt(queue, now()) <= now() + SETTLE_MS ? [{ kind: "wait", ms: SETTLE_MS }] : [];
  }
}

/** What is due at a phase's last moment runs first, once. In service it is too late by then, unless a plate waits. */
function hasLastWork({ backend, queue }: World, hasLooked: boolean): boolean {
  const { liveState, service, now } = backend.deps.memory;
  const mayHelp = liveState.phase === "serving" ? hasPlateToServe(service) : !hasLooked;
  return lanesDue(queue, now()).some((lane) => mayHelp || lane === "intel");
}
