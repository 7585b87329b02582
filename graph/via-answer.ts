import type { Client, ThreadState } from "@langchain/langgraph-sdk";
import { noop } from "es-toolkit";
import type { RunOutput } from "./run.ts";

const LOOK_EVERY_MS = 500;

/** A run on a LangGraph server that has stopped for a person. */
export interface Question {
  /** Stops waiting. An answer that is already running is seen to its end first. */
  close(): Promise<void>;
}

/**
 * The answer is a run that the person starts, so its result has to be fetched. The server lets no other run of theirs
 * reach the graph's end.
 */
export function awaitAnswer(
  client: Client,
  asked: ThreadState<RunOutput>,
  onAnswer: (end: ThreadState<RunOutput>) => void,
  onError: (error: unknown) => void,
): Question {
  const { thread_id: threadId, checkpoint_id: askedAt } = asked.checkpoint;
  const seen = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let looking = Promise.resolve();
  let isOpen = true;

  async function look(): Promise<void> {
    for (const { run_id, metadata } of isOpen ? await client.runs.list(threadId, { limit: 100 }) : []) {
      if (seen.has(run_id) || metadata?.sentBy === "bridge") continue;
      // A run that was refused rejects.
      await client.runs.join(threadId, run_id).catch(noop);
      const [end] = await client.threads.getHistory<RunOutput>(threadId, { metadata: { run_id }, limit: 1 });
      seen.add(run_id);
      if (end?.metadata?.source !== "loop" || end.next.length > 0) continue;
      // Ids sort by time, and an older run answered an earlier question.
      if (String(end.checkpoint.checkpoint_id) < String(askedAt)) continue;
      isOpen = false;
      return onAnswer(end);
    }
  }

  function lookSoon(): void {
    timer = setTimeout(() => {
      looking = look()
        .catch(onError)
        .then(() => (isOpen ? lookSoon() : undefined));
    }, LOOK_EVERY_MS).unref();
  }

  lookSoon();
  return {
    async close() {
      await looking;
      clearTimeout(timer);
      await look().catch(onError);
    },
  };
}
