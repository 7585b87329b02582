import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { rarely } from "./rarely.ts";

/** The SQLite checkpointer, for a service that has to outlast a full disk and a long game. */
export class Checkpointer extends SqliteSaver {
  readonly #warn: (error: unknown) => void;

  constructor(db: Database, log: Logger) {
    super(db);
    this.setup();
    this.#warn = rarely((err: unknown) => log.error({ err }, "cannot store a checkpoint; play goes on"));
  }

  override put(...args: Parameters<SqliteSaver["put"]>): ReturnType<SqliteSaver["put"]> {
    return super.put(...args).catch((error) => {
      this.#warn(error);
      return args[0];
    });
  }

  override putWrites(...args: Parameters<SqliteSaver["putWrites"]>): Promise<void> {
    return super.putWrites(...args).catch(this.#warn);
  }

  /** Deletes every thread whose id does not start with `prefix`. */
  async keepOnly(prefix: string): Promise<void> {
    const threads = this.db.prepare<[], string>("SELECT DISTINCT thread_id FROM checkpoints").pluck().all();
    for (const thread of threads)
      if (!thread.startsWith(prefix)) await this.deleteThread(thread).catch(this.#warn);
  }
}
