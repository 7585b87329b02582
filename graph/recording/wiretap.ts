import { createHash } from "node:crypto";
import { mapValues } from "es-toolkit";
import { type AnyToolCall, isKnownCall } from "../../game/tools.ts";
import type { Message, Outgoing } from "../../memory/messages.ts";
import type { Lane } from "../../memory/routes.ts";
import type { BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Stage } from "../../nodes/stage.ts";
import type { CallOptions } from "../../tools/game/client.ts";
import type { Reads } from "../../tools/game/reads.ts";
import type { Question } from "../../tools/model/model.ts";
import type { Run } from "../run.ts";
import { type Choice, choiceInCall, choicesInMail, choicesInUpdate } from "./decisions.ts";
import type { Decision, Request } from "./format.ts";

/** Stands between one run and the world. The recorder notes what passes, and a replay supplies it. */
export interface Listener {
  /** A step is about to start, and waits for the promise if there is one. */
  onStep(): Promise<void> | undefined;
  exchange<Reply>(request: Request, perform: () => Promise<Reply>): Promise<Reply>;
}

export interface Wiretap {
  /** For the graph that `follow` runs. */
  readonly stage: Stage;
  follow(
    run: Run,
    lane: Lane,
    events: readonly Message[],
    listener: Listener,
  ): Promise<{ followUps: readonly Outgoing[]; decisions: Decision[] }>;
}

interface Tapped {
  readonly deps: Dependencies;
  readonly listener: Listener;
  note(choices: readonly Choice[]): void;
}

export const MODEL = "model";

/** A lane has one run at a time, so a step's thread says whose it is. */
export function createWiretap(deps: Dependencies, stageWith: (deps: Dependencies) => Stage): Wiretap {
  const running = new Map<string | undefined, Tapped>();
  return {
    stage: (step) => async (state, config) => {
      const tapped = running.get(String(config.configurable?.thread_id).split("/").at(-1));
      if (!tapped) return stageWith(deps)(step)(state, config);
      const turnToStart = tapped.listener.onStep();
      if (turnToStart) await turnToStart;
      const update = await stageWith(tapped.deps)(step)(state, config);
      tapped.note(choicesInUpdate(update as BrigadeUpdate));
      return update;
    },
    async follow(run, lane, events, listener) {
      const { gameId: game, liveState, tables } = deps.memory;
      const turn = liveState.turn ?? 0;
      const decisions: Decision[] = [];
      const note = (choices: readonly Choice[]): void => {
        for (const choice of choices) decisions.push({ game, turn: liveState.turn ?? turn, ...choice });
      };
      const mail = { turnId: turn, direction: "IN" } as const;
      const offset = lane === "talk" ? tables.messages_log.count(mail) : undefined;

      running.set(lane, { deps: tapHouse(deps, listener, note), listener, note });
      const followUps = await run(lane, events);
      if (offset !== undefined)
        note(choicesInMail(tables.messages_log.find(mail, { orderBy: "timestamp", offset })));
      return { followUps, decisions };
    },
  };
}

function tapHouse(deps: Dependencies, { exchange }: Listener, note: Tapped["note"]): Dependencies {
  const { client, model } = deps;
  let deadlines = 0;
  function send<Reply>(
    call: AnyToolCall,
    options: CallOptions,
    perform: () => Promise<Reply>,
  ): Promise<Reply> {
    // A probe only asks what the phase is, unless it is the real bid.
    if (isKnownCall(call) && (!options.probe || call.name === "closed_bid"))
      note([choiceInCall(call, deps.memory.liveState.phase)]);
    return exchange(call, perform);
  }
  const read = mapValues(client.read, (member, name) =>
    typeof member === "function"
      ? (...args: unknown[]) =>
          exchange({ name, args: args.filter((arg) => typeof arg === "number") }, () =>
            Reflect.apply(member, client.read, args),
          )
      : member,
  ) as Reads;

  const tapped: Pick<Dependencies, "client" | "model"> = {
    client: {
      ...client,
      read,
      call: (call, options = {}) => send(call, options, () => client.call(call, options)),
      callWithRetry: (call, signal, options = {}) =>
        send(call, options, () => client.callWithRetry(call, signal, options)),
      deadline(ms) {
        const { late, cancel } = client.deadline(ms);
        return { late: exchange({ name: "deadline", args: deadlines++ }, () => late), cancel };
      },
    },
    model: model && { ask: (question) => exchange(requestFor(question), () => model.ask(question)) },
  };
  return {
    ...deps,
    ...tapped,
    // It changes with the game.
    get memory() {
      return deps.memory;
    },
  };
}

/** A question is known by the words in its data. Its figures include timings, which no replay can match. */
function requestFor({ role, data }: Question<unknown>): Request {
  const words = JSON.stringify(data ?? null).replace(/[-\d.]+/g, "");
  return {
    name: MODEL,
    args: { role, about: createHash("sha256").update(words).digest("hex").slice(0, 16) },
  };
}
