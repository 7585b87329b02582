import { createHash } from "node:crypto";
import { mapValues } from "es-toolkit";
import type { AnyToolCall } from "../../game/tools.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import { laneOf } from "../../nodes/messages.ts";
import type { Lane } from "../../nodes/routes.ts";
import type { Provider } from "../../nodes/step.ts";
import type { CallOptions } from "../../tools/game/client.ts";
import type { Reads } from "../../tools/game/reads.ts";
import type { Question } from "../../tools/model/model.ts";
import { type Choice, choiceInCall, choicesInMail, choicesInUpdate } from "./decisions.ts";
import type { Decision, Request } from "./format.ts";

/** Stands between one run and the world. The recorder notes what passes, and a replay supplies it. */
export interface Listener {
  /** A step is about to start, and waits for the promise if there is one. */
  onStep(name: string): Promise<void> | undefined;
  exchange<Reply>(
    request: Request,
    askWorld: () => Promise<Reply>,
    question?: Question<unknown>,
  ): Promise<Reply>;
}

export interface Interceptor {
  readonly provide: Provider;
  /** Passes the lane's next run through `listener`. Call the result when the run has ended, for its decisions. */
  follow(lane: Lane, listener: Listener): () => Decision[];
}

interface Followed {
  readonly deps: Dependencies;
  readonly listener: Listener;
  note(choices: readonly Choice[]): void;
}

/** A lane has one run at a time, so a step's lane says whose it is. */
export function createInterceptor(deps: Dependencies): Interceptor {
  const running = new Map<Lane | undefined, Followed>();
  return {
    async provide({ name, state, run }) {
      // The Patron only routes, so nothing rests on when he does.
      const followed = name === "patron" ? undefined : running.get(laneOf(state.task));
      if (!followed) return run(deps);
      const turnToStart = followed.listener.onStep(name);
      if (turnToStart) await turnToStart;
      const update = await run(followed.deps);
      followed.note(choicesInUpdate(name, update));
      return update;
    },
    follow(lane, listener) {
      const { gameId: game, liveState, tables } = deps.memory;
      const turn = liveState.turn ?? 0;
      const decisions: Decision[] = [];
      const note = (choices: readonly Choice[]): void => {
        for (const choice of choices) decisions.push({ game, turn: liveState.turn ?? turn, ...choice });
      };
      const mail = { turnId: turn, direction: "IN" } as const;
      const offset = lane === "talk" ? tables.messages_log.count(mail) : undefined;
      running.set(lane, { deps: intercept(deps, listener, note), listener, note });
      return () => {
        if (offset !== undefined)
          note(choicesInMail(tables.messages_log.find(mail, { orderBy: "timestamp", offset })));
        return decisions;
      };
    },
  };
}

function intercept(deps: Dependencies, { exchange }: Listener, note: Followed["note"]): Dependencies {
  const { client, model, clock } = deps;
  let deadlines = 0;
  function send<Reply>(
    call: AnyToolCall,
    options: CallOptions,
    askWorld: () => Promise<Reply>,
  ): Promise<Reply> {
    // A probe only asks what the phase is, unless it is the real bid.
    const isChoice = !options.probe || call.name === "closed_bid";
    // A menu from before the auction is the plan's, which is a decision already.
    const { phase } = deps.memory.liveState;
    if (isChoice && (call.name !== "save_menu" || phase === "waiting")) note([choiceInCall(call, phase)]);
    return exchange(call, askWorld);
  }
  const read = mapValues(client.read, (member, name) =>
    typeof member === "function"
      ? (...args: unknown[]) =>
          exchange({ name, args: args.filter((arg) => typeof arg === "number") }, () =>
            Reflect.apply(member, client.read, args),
          )
      : member,
  ) as Reads;

  const intercepted: Pick<Dependencies, "client" | "model" | "clock"> = {
    client: {
      ...client,
      read,
      call: (call, options = {}) => send(call, options, () => client.call(call, options)),
      callWithRetry: (call, signal, options = {}) =>
        send(call, options, () => client.callWithRetry(call, signal, options)),
    },
    clock: {
      now: clock.now,
      deadline(ms) {
        const { late, cancel } = clock.deadline(ms);
        return { late: exchange({ name: "deadline", args: deadlines++ }, () => late), cancel };
      },
    },
    model: model && {
      ask: (question) => exchange(requestFor(question), () => model.ask(question), question),
    },
  };
  return {
    ...deps,
    ...intercepted,
    // It changes with the game.
    get memory() {
      return deps.memory;
    },
  };
}

/** A question is known by the words in its data. Its figures include timings, which no replay can match. */
export function requestFor({ role, data }: Question<unknown>): Request {
  const words = JSON.stringify(data ?? null).replace(/[-\d.]+/g, "");
  return {
    name: "model",
    args: { role, about: createHash("sha256").update(words).digest("hex").slice(0, 16) },
  };
}
