import { Command, END, Overwrite, Send } from "@langchain/langgraph";
import { minBy, uniqBy } from "es-toolkit";
import type { Message, Outgoing } from "../../memory/messages.ts";
import { type Lane, routeOf } from "../../memory/routes.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../dependencies.ts";
import { failSafe } from "../stage.ts";
import { attend } from "./duties.ts";

/** Each branch listens to one abort signal, and Node warns past ten listeners. */
const MAX_BRANCHES = 8;
const attendSafely = failSafe(attend);

/**
 * The router. It collects what the last role sent, does what is addressed to itself, and hands the most
 * urgent of the rest to its role. A message for another lane, or for later, leaves as a follow-up.
 */
export async function patron(state: BrigadeState, deps: Dependencies): Promise<Command> {
  const [first] = state.events;
  const lane = first ? routeOf(first).lane : state.lane;
  const followUps = first ? [] : [...state.followUps];
  let inbox = [...state.inbox, ...state.events];
  let task: Message[] = [];

  function post(sent: readonly Outgoing[]): void {
    for (const outgoing of uniqBy(sent, (outgoing) => JSON.stringify(outgoing))) {
      if (isForNow(outgoing, lane)) inbox.push(outgoing.message);
      else followUps.push(outgoing);
    }
  }

  post(state.sent);
  for (;;) {
    const next = minBy(inbox, (message) => routeOf(message).priority);
    if (!next || routeOf(next).to !== "patron") {
      task = next ? taskFor(next, inbox) : [];
      inbox = inbox.filter((message) => !task.includes(message));
      break;
    }
    inbox = inbox.filter((message) => message !== next);
    post((await attendSafely(next, deps)).sent ?? []);
  }

  const { gameId, liveState } = deps.memory;
  const clock = { game: gameId, turn: liveState.turn, phase: liveState.phase };
  const fresh = first && { events: [], lane, tickets: new Overwrite([]) };
  return new Command({
    update: { ...fresh, inbox, task, followUps, clock, sent: new Overwrite([]) },
    goto: destination(task),
  });
}

function isForNow({ message, delayMs }: Outgoing, lane: Lane | undefined): boolean {
  return delayMs === 0 && routeOf(message).lane === lane;
}

/** A role takes all the messages of one type at once, so that a flood costs one step. */
function taskFor(next: Message, inbox: readonly Message[]): Message[] {
  if (next.type === "phase_directive") return [next];
  return inbox.filter(({ type }) => type === next.type).slice(0, fansOut(next) ? MAX_BRANCHES : undefined);
}

/** Each customer gets a Maître of their own. */
function fansOut({ type }: Message): boolean {
  return type === "client_spawned" || type === "puzzle";
}

/** Where a task goes. A branch sees nothing of the state but its own order and what is `shared`. */
export function destination(task: readonly Message[], shared?: BrigadeUpdate): string | Send[] {
  const [message] = task;
  if (!message) return END;
  if (fansOut(message)) return task.map((order) => new Send("maitre", { ...shared, task: [order] }));
  return routeOf(message).to;
}
