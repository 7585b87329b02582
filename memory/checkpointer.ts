import type { RunnableConfig } from "@langchain/core/runnables";
import type { Checkpoint, CheckpointMetadata, CheckpointTuple } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import type { Database, Statement } from "better-sqlite3";
import type { Logger } from "pino";
import { throttleLog } from "./throttle-log.ts";

/**
 * The SQLite checkpointer, for a service that has to outlast a full disk and a long game. A restart begins a new run
 * on its thread's last checkpoint, so what would resume a run midway is not stored: pending writes, and the steps
 * inside a subgraph.
 */
export class Checkpointer extends SqliteSaver {
  /** Each thread's newest checkpoint, so that a run starts without reading and parsing it. */
  readonly #latest = new Map<string, CheckpointTuple>();
  readonly #insert: Statement;
  readonly #warn: (error: unknown) => void;

  constructor(db: Database, log: Logger) {
    super(db);
    this.setup();
    this.#insert = db.prepare(`
      INSERT OR REPLACE INTO checkpoints (thread_id, checkpoint_id, parent_checkpoint_id, type, checkpoint, metadata)
      VALUES (?, ?, ?, 'json', CAST(? AS BLOB), CAST(? AS BLOB))`);
    this.#warn = throttleLog((err: unknown) =>
      log.error({ err }, "cannot use the checkpoints; play goes on"),
    );
  }

  override async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const { thread_id, checkpoint_ns, checkpoint_id } = config.configurable ?? {};
    if (checkpoint_ns) return undefined;
    const latest = checkpoint_id ? undefined : this.#latest.get(thread_id);
    // One that is damaged inside would otherwise fail every run of its thread.
    return latest ?? super.getTuple(config).catch((error) => void this.#warn(error));
  }

  /** The state is plain JSON. The library's `put` would walk it for classes and cycles, and prepare its SQL anew. */
  override async put(
    config: RunnableConfig,
    checkpoint: Checkpoint,
    metadata: CheckpointMetadata,
  ): Promise<RunnableConfig> {
    const { thread_id, checkpoint_ns = "", checkpoint_id: parentId } = config.configurable ?? {};
    const stored = { configurable: { thread_id, checkpoint_ns, checkpoint_id: checkpoint.id } };
    if (checkpoint_ns) return stored;
    this.#latest.set(thread_id, { config: stored, checkpoint, metadata, pendingWrites: [] });
    try {
      this.#insert.run(
        thread_id,
        checkpoint.id,
        parentId,
        JSON.stringify(checkpoint),
        JSON.stringify(metadata),
      );
    } catch (error) {
      this.#warn(error);
    }
    return stored;
  }

  override async putWrites(): Promise<void> {}

  /** Deletes the threads that `outdated` picks from all, which it gets oldest first. */
  async prune(outdated: (threads: string[]) => string[]): Promise<void> {
    this.#latest.clear();
    const oldestFirst = "SELECT thread_id FROM checkpoints GROUP BY thread_id ORDER BY max(checkpoint_id)";
    const threads = this.db.prepare<[], string>(oldestFirst).pluck().all();
    for (const thread of outdated(threads)) await this.deleteThread(thread).catch(this.#warn);
  }
}
