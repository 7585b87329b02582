import type { RunnableConfig } from "@langchain/core/runnables";
import type { Checkpoint, CheckpointMetadata, CheckpointTuple } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { throttleLog } from "./throttle-log.ts";

/** The SQLite checkpointer, for a service that has to outlast a full disk and a long game. */
export class Checkpointer extends SqliteSaver {
  /** Each thread's newest checkpoint, so that a run starts without reading and parsing it. */
  readonly #latest = new Map<string, CheckpointTuple>();
  readonly #warn: (error: unknown) => void;

  constructor(db: Database, log: Logger) {
    super(db);
    this.setup();
    this.#warn = throttleLog((err: unknown) =>
      log.error({ err }, "cannot use the checkpoints; play goes on"),
    );
  }

  override getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const { thread_id, checkpoint_ns, checkpoint_id } = config.configurable ?? {};
    const latest = checkpoint_ns || checkpoint_id ? undefined : this.#latest.get(thread_id);
    // One that is damaged inside would otherwise fail every run of its thread.
    return latest ? Promise.resolve(latest) : super.getTuple(config).catch((error) => void this.#warn(error));
  }

  override async put(
    config: RunnableConfig,
    checkpoint: Checkpoint,
    metadata: CheckpointMetadata,
  ): Promise<RunnableConfig> {
    const { thread_id, checkpoint_ns = "" } = config.configurable ?? {};
    const stored = { configurable: { thread_id, checkpoint_ns, checkpoint_id: checkpoint.id } };
    if (!checkpoint_ns)
      this.#latest.set(thread_id, { config: stored, checkpoint, metadata, pendingWrites: [] });
    await super.put(config, checkpoint, metadata).catch(this.#warn);
    return stored;
  }

  override putWrites(...args: Parameters<SqliteSaver["putWrites"]>): Promise<void> {
    return super.putWrites(...args).catch(this.#warn);
  }

  /** Deletes the threads that `outdated` picks from all, which it gets oldest first. */
  async prune(outdated: (threads: string[]) => string[]): Promise<void> {
    this.#latest.clear();
    const oldestFirst = "SELECT thread_id FROM checkpoints GROUP BY thread_id ORDER BY max(checkpoint_id)";
    const threads = this.db.prepare<[], string>(oldestFirst).pluck().all();
    for (const thread of outdated(threads)) await this.deleteThread(thread).catch(this.#warn);
  }
}
