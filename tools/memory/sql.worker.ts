// Answers the query in its argument, on standard output. `runSql` starts it as a process.

import { getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import { attempt } from "es-toolkit";
import { messageOf } from "../../game/errors.ts";
import { openForReading } from "../../memory/database.ts";
import { viewInCurrentFormat } from "../../memory/older-formats.ts";
import { MAX_CHARACTERS, MAX_MEGABYTES, MAX_ROWS, MAX_SECONDS } from "./bounds.ts";
import type { SqlReply, SqlRequest } from "./sql.ts";

/** From another thread, since this one is held by SQLite. So the process ends even if its parent has died. */
function killPastBounds(): void {
  const watchdog = `
    const start = performance.now();
    setInterval(() => {
      if (performance.now() - start > ${MAX_SECONDS * 1000} || process.memoryUsage.rss() > ${MAX_MEGABYTES * 1e6})
        process.kill(process.pid, "SIGKILL");
    }, 20);`;
  new Worker(watchdog, { eval: true, execArgv: [] }).unref();
}

function answer({ path, gameId, sql }: SqlRequest): SqlReply {
  const db = openForReading(path);
  // A runaway sort then meets the bound on memory, and cannot fill the player's disk.
  db.pragma("temp_store = MEMORY");
  const statement = viewInCurrentFormat(db, gameId).prepare<[], unknown[]>(sql);
  if (!statement.reader || !statement.readonly)
    return { error: "Only a statement that reads, such as SELECT, is run." };

  const columns = statement.columns().map(({ name }) => name);
  const rows: unknown[][] = [];
  let size = JSON.stringify(columns).length;
  for (const values of statement.raw().iterate()) {
    const row = values.map((value) => (Buffer.isBuffer(value) ? value.toString("hex") : value));
    size += JSON.stringify(row).length + 1;
    if (size <= MAX_CHARACTERS && rows.length < MAX_ROWS) rows.push(row);
    else if (rows.length > 0) return { columns, rows, truncated: true };
    else return { error: `One row is over ${MAX_CHARACTERS} characters. Select less of it.` };
  }
  return { columns, rows, truncated: false };
}

killPastBounds();
// The player goes first.
setPriority(Math.max(getPriority(), 5));
const [error, reply] = attempt(() => answer(JSON.parse(String(process.argv[2]))));
console.log(JSON.stringify(reply ?? { error: messageOf(error) }));
