import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { Client, type ThreadState } from "@langchain/langgraph-sdk";
import type { Logger } from "pino";
import { z } from "zod";
import { messageOf, UserError } from "../game/errors.ts";
import type { StandingOrders } from "../game/standing-orders.ts";
import { systemClock } from "../memory/clock.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import { followLatestGame } from "../tools/alerts/stored.ts";
import type { WebhookOptions } from "../tools/alerts/watch.ts";
import type { GameServer } from "../tools/game/http.ts";
import { watchKey } from "../tools/game/key-watch.ts";
import { feed } from "./player.ts";
import { type Invoke, type Outdated, type Run, type RunOutput, runOnThreads } from "./run.ts";
import { awaitAnswer, type Question } from "./via-answer.ts";

const GRAPH_ID = "opuscoli";
const FIRST_ANSWER_MS = 30_000;

/** In a thread's metadata, it makes the thread live. It holds no key: the server has its own. */
const LiveSeat = z.object({ url: z.string(), restaurantId: z.int(), approveBids: z.boolean() });
export type LiveSeat = z.infer<typeof LiveSeat>;

export function liveSeatOf({ metadata }: LangGraphRunnableConfig): LiveSeat | undefined {
  return LiveSeat.optional().parse(metadata?.live);
}

/** The mark is in the run's own metadata, which a fork or a later run on its thread does not inherit. */
export function isBridgeRun({ metadata }: LangGraphRunnableConfig): boolean {
  return metadata?.sentBy === "bridge";
}

export interface ViaOptions {
  readonly apiUrl: string;
  readonly server: GameServer;
  readonly approveBids: boolean;
  readonly readOrders: () => StandingOrders;
  /** Where the server's memory should be. */
  readonly memoryPath: string;
  readonly webhook?: WebhookOptions;
  readonly log: Logger;
}

/** Follows the game's events here, and runs the graph on a LangGraph server, which also holds the memory. */
export async function playVia(options: ViaOptions, signal: AbortSignal): Promise<void> {
  const { server, refusal } = watchKey(options.server);
  const run = await connect(options, signal);
  const game = followLatestGame(options.memoryPath, options.log);
  if (!game && options.webhook)
    options.log.warn("no alert will be posted: give the LangGraph server the same OPUSCOLI_DATA_DIR");
  await feed({ ...options, server, clock: systemClock(), run, game }, AbortSignal.any([signal, refusal]));
}

/** Resolves once the server has shown that it can play from this seat. */
async function connect({ apiUrl, server, approveBids, log }: ViaOptions, signal: AbortSignal): Promise<Run> {
  // By default four requests run at once, so lanes would wait for one another; and a retry would repeat a batch.
  const client = new Client({ apiUrl, callerOptions: { maxConcurrency: Infinity, maxRetries: 0 } });
  const live: LiveSeat = { url: server.url, restaurantId: server.restaurantId, approveBids };
  /** By name, oldest first. A run starts where our last one, or its answer, ended, so a person's fork is never played. */
  const threads = new Map<string, { readonly threadId: string; checkpointId?: string }>();

  let question: Question | undefined;
  const warnUnread = throttleLog((err: unknown) => log.warn({ err }, "cannot look for your answer"));

  const invoke = async (
    ...[name, lane, events, postLater, until = signal]: [...Parameters<Invoke>, AbortSignal?]
  ): Promise<RunOutput> => {
    // The lane's next batch withdraws its question.
    if (lane === "turn")
      await question?.close().finally(() => {
        question = undefined;
      });
    const thread = threads.get(name) ?? { threadId: crypto.randomUUID() };
    const { threadId, checkpointId } = thread;
    // Made anew if it is missing, since a server that restarts may have lost it.
    await client.threads.create({
      threadId,
      metadata: { name, live },
      graphId: GRAPH_ID,
      ifExists: "do_nothing",
      signal: until,
    });
    threads.set(name, thread);
    thread.checkpointId = undefined;
    const output = (await client.runs.wait(threadId, GRAPH_ID, {
      input: { events },
      metadata: { sentBy: "bridge" },
      checkpointId,
      // A person's answer to an interrupt may be running on this thread.
      multitaskStrategy: "enqueue",
      signal: until,
    })) as RunOutput & { __interrupt__?: unknown[] };
    // Only this lane carries state from one run to the next, and only it asks a person.
    if (lane !== "turn") return output;
    const state = await client.threads.getState<RunOutput>(threadId);
    thread.checkpointId = state.checkpoint.checkpoint_id ?? undefined;
    if (!output.__interrupt__) return state.values;

    log.warn({ thread: threadId, name }, "a run waits for you in Studio");
    function onAnswer({ checkpoint, values }: ThreadState<RunOutput>): void {
      thread.checkpointId = checkpoint.checkpoint_id ?? undefined;
      postLater?.(values.followUps.slice(state.values.followUps.length));
    }
    question = awaitAnswer(client, state, onAnswer, warnUnread);
    return state.values;
  };

  async function forgetOldTurns(outdated: Outdated): Promise<void> {
    for (const name of outdated([...threads.keys()])) {
      client.threads
        .delete(threads.get(name)?.threadId ?? "")
        .catch((error) => log.warn({ err: error }, "cannot delete an old thread"));
      threads.delete(name);
    }
  }

  await invoke(
    "start/phase",
    "phase",
    [],
    undefined,
    AbortSignal.any([signal, AbortSignal.timeout(FIRST_ANSWER_MS)]),
  ).catch((error) => {
    const refusal = refusalIn(error);
    throw new UserError(
      refusal
        ? `The LangGraph server at ${apiUrl} cannot play: ${refusal}`
        : `Cannot run the graph at ${apiUrl} (${messageOf(error).split("\n")[0]}). Start it with \`npm run dev\`, and check --via.`,
    );
  });
  const run = runOnThreads(invoke, forgetOldTurns);
  return (...batch) => run(...batch).catch((error) => (signal.aborted ? [] : Promise.reject(error)));
}

/** The SDK throws a failed run's error with its name and message as JSON. */
function refusalIn(error: unknown): string | undefined {
  const [json] = /\{"error":"UserError".*\}/.exec(messageOf(error)) ?? [];
  return json && JSON.parse(json).message;
}
