import { isEqual, remove, sortBy } from "es-toolkit";
import { PHASES, type Phase } from "../../game/phases.ts";
import { MAX_BATCH } from "../../graph/bridge.ts";
import type { Message, Outgoing } from "../../memory/messages.ts";
import { LANES, routeOf } from "../../memory/routes.ts";
import { type Command, type Letter, type Order, readCommand } from "./command.ts";

/** One thing that a command has yet to do. */
export type Cue =
  | { readonly kind: "reach"; readonly phase: Phase }
  | { readonly kind: "seat"; readonly order: Order }
  | { readonly kind: "write"; readonly letter: Letter }
  | { readonly kind: "wait"; readonly ms: number }
  | { readonly kind: "settle" };

/** The sandbox's stand-in for the bridge, as plain data that a snapshot can hold. */
export interface Script {
  cues: Cue[];
  /** Messages that wait for their game time. */
  mail: { readonly message: Message; dueAt: number }[];
}

export function cuesFor(command: Command, phase: Phase): Cue[] {
  const read = readCommand(command);
  const reach = (to: Phase): Cue => ({ kind: "reach", phase: to });
  const settle: Cue = { kind: "settle" };
  const inTurn = phase === "stopped" ? [reach("speaking")] : [];
  if (read === "next phase") return [reach(PHASES[PHASES.indexOf(phase) + 1] ?? "speaking"), settle];
  if (read === "play a turn") return [...inTurn, reach("stopped"), settle];
  if ("order" in read) return [reach("serving"), { kind: "seat", order: read }, settle];
  return [...inTurn, { kind: "write", letter: read }, settle];
}

/** As on the bridge, the same follow-up twice is one, at the earlier time. */
export function postFollowUps({ mail }: Script, followUps: readonly Outgoing[], now: number): void {
  for (const { message, delayMs } of followUps) {
    const dueAt = now + delayMs;
    const twin = mail.find((waiting) => isEqual(waiting.message, message));
    if (twin) twin.dueAt = Math.min(twin.dueAt, dueAt);
    else mail.push({ message, dueAt });
  }
}

/** What is due in the first lane that has anything due, the most urgent first. */
export function takeBatch({ mail }: Script, now: number): Message[] {
  const due = mail.filter(({ dueAt }) => dueAt <= now);
  const lane = LANES.find((name) => due.some(({ message }) => routeOf(message).lane === name));
  const batch = sortBy(
    due.filter(({ message }) => routeOf(message).lane === lane),
    [({ message }) => routeOf(message).priority],
  ).slice(0, MAX_BATCH);
  remove(mail, (waiting) => batch.includes(waiting));
  return batch.map(({ message }) => message);
}
