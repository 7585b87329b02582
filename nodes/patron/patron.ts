import { Command, END, Overwrite, Send } from "@langchain/langgraph";
import { isEqual, minBy, partition, uniqWith } from "es-toolkit";
import type { Message, Outgoing } from "../../memory/messages.ts";
import { type Lane, routeOf } from "../../memory/routes.ts";
import type { BrigadeState } from "../../memory/state.ts";
import type { House } from "../house.ts";
import { failSafe } from "../stage.ts";
import { attend } from "./duties.ts";

const attendSafely = failSafe(attend);

/**
 * The router. It collects what the last role sent, does what is addressed to itself, and hands the most
 * urgent of the rest to its role. A message for another lane, or for later, leaves as a follow-up.
 */
export async function patron(state: BrigadeState, house: House): Promise<Command> {
  const [first] = state.events;
  const lane = first ? routeOf(first).lane : state.lane;
  const followUps = first ? [] : [...state.followUps];
  let inbox = [...state.inbox, ...state.events];
  let task: Message[] = [];

  function post(sent: readonly Outgoing[]): void {
    for (const outgoing of uniqWith(sent, isEqual)) {
      if (isForNow(outgoing, lane)) inbox.push(outgoing.message);
      else followUps.push(outgoing);
    }
  }

  post(state.sent);
  for (;;) {
    const next = minBy(inbox, (message) => routeOf(message).priority);
    if (!next || routeOf(next).to !== "patron") {
      [task, inbox] = partition(inbox, (message) => next !== undefined && goesWith(next, message));
      break;
    }
    inbox = inbox.filter((message) => message !== next);
    post((await attendSafely(next, house)).sent ?? []);
  }

  const { gameId, board } = house.memory;
  const clock = { game: gameId, turn: board.turn, phase: board.phase };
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
function goesWith(next: Message, message: Message): boolean {
  return message === next || (message.type === next.type && next.type !== "phase_directive");
}

function destination(task: readonly Message[]): string | Send[] {
  const [message] = task;
  if (!message) return END;
  // Each customer gets a Maître of their own.
  if (message.type === "client_spawned" || message.type === "puzzle") {
    return task.map((order) => new Send("maitre", { task: [order] }));
  }
  return routeOf(message).to;
}
