import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import PQueue from "p-queue";
import { UserError } from "../../game/errors.ts";
import { currentTables } from "../../memory/older-formats.ts";
import { workerScript } from "../worker-script.ts";
import { MAX_MEGABYTES, MAX_SECONDS } from "./bounds.ts";

export interface SqlRequest {
  readonly path: string;
  readonly gameId: number;
  readonly sql: string;
}

export interface SqlResult {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
  /** There were more rows than a reply holds. */
  readonly truncated: boolean;
}

export type SqlReply = SqlResult | { readonly error: string };

/** A client that sends many at once must not take the player's processors. */
const queue = new PQueue({ concurrency: 1 });

/** Nothing in a process can interrupt SQLite, not even in a thread, so each query has a process of its own. */
export async function runSql(request: SqlRequest, signal: AbortSignal): Promise<SqlResult> {
  const { url, execArgv } = workerScript(import.meta.url, "sql");
  const args = [...execArgv, fileURLToPath(url), JSON.stringify(request)];
  const { stdout } = await queue
    .add(() => promisify(execFile)(process.execPath, args, { signal, killSignal: "SIGKILL" }), { signal })
    .catch((error) => {
      if (error.signal !== "SIGKILL") throw error;
      throw new UserError(
        `The query was stopped: it took over ${MAX_SECONDS} s or ${MAX_MEGABYTES} MB. Narrow it, such as by turn_id.`,
      );
    });
  const reply: SqlReply = JSON.parse(stdout);
  if ("error" in reply) throw new UserError(reply.error);
  return reply;
}

/** Every table with its columns, in as few words as a model can write SQL from. */
export function describeTables(): string {
  return [...currentTables()]
    .map(([table, columns]) => {
      const names = columns.map(({ name }) => name).filter((name) => name !== "game_id" || table === "games");
      return `${table}(${names.join(" ")})`;
    })
    .join("\n");
}
