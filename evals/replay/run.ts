import { MemorySaver } from "@langchain/langgraph";
import { RECURSION_LIMIT, type Run, runOnThreads } from "../../graph/run.ts";
import { createGraph } from "../../graph/supervisor.ts";
import type { Stage } from "../../nodes/stage.ts";

/** Only the `turn` lane reads what an earlier run left in state, the plan, so only it pays for checkpoints. */
export function runOffline(stage: Stage): Run {
  const [kept, fleeting] = [createGraph({ stage, checkpointer: new MemorySaver() }), createGraph({ stage })];
  return runOnThreads((thread_id, events) =>
    (thread_id.endsWith("/turn") ? kept : fleeting).invoke(
      { events: [...events] },
      { configurable: { thread_id }, durability: "exit", recursionLimit: RECURSION_LIMIT },
    ),
  );
}
