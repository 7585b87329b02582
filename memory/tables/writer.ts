import Sqlite, { type Database } from "better-sqlite3";
import { type Backlog, type Batch, createBacklog, type Write } from "./backlog.ts";

/** Another writer, a full disk or a failing one: nothing is wrong with the write itself. */
const MAY_PASS = /^SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|PROTOCOL)/;
const RETRY_MS = 200;
/** A long backlog is stored in parts, so that customers are served in between. */
const ROWS_AT_ONCE = 2000;
/** About a hundred turns. Past it, new rows are dropped. */
const MAX_BACKLOG_ROWS = 500_000;

export interface Writer extends Pick<Backlog, "sourceOf"> {
  /** Stores all of the writes that `change` makes, or none. `change` runs to its end whatever SQLite says. */
  atomically<Result>(change: () => Result): Result;
  write(write: Write): void;
  /** How many rows still wait for the file. */
  unstoredRows(): number;
}

interface Transaction {
  /** `open` in the file; `deferred` to the backlog; or `dropped`, with all its writes. */
  state: "open" | "deferred" | "dropped";
  readonly batch: Batch;
}

/**
 * No failure to store stops the caller: it goes to `onFailedWrite`. If the cause may pass, the writes wait in a
 * backlog, and are stored in order when it has. An `onFailedWrite` that throws gives them up instead.
 */
export function createWriter(db: Database, gameId: number, onFailedWrite: (error: Error) => void): Writer {
  const [begin, commit] = [db.prepare("SAVEPOINT change"), db.prepare("RELEASE change")];
  const backlog = createBacklog(db, gameId);
  let current: Transaction | undefined;
  let isCatchUpDue = false;

  /** SQLite rolls back by itself after some faults. */
  function rollBack(): void {
    if (db.inTransaction) db.exec("ROLLBACK");
  }

  /** Runs a step of the transaction that is open in the file, and says what has become of it. */
  function tryInFile(step: () => void): Transaction["state"] {
    try {
      step();
      return "open";
    } catch (error) {
      // A value that SQLite cannot even be given is the caller's fault, if there is one to tell.
      if (current && !(error instanceof Sqlite.SqliteError)) throw error;
      rollBack();
      onFailedWrite(error as Error);
      return MAY_PASS.test(Object(error).code) ? "deferred" : "dropped";
    }
  }

  function advance(transaction: Transaction, step: () => void): void {
    transaction.state = tryInFile(step);
    if (transaction.state === "deferred") defer(transaction, transaction.batch.splice(0));
  }

  function defer(transaction: Transaction, writes: readonly Write[]): void {
    backlog.add(transaction.batch, writes);
    catchUpIn(RETRY_MS);
    if (backlog.rows <= MAX_BACKLOG_ROWS) return;
    transaction.state = "dropped";
    backlog.discard(transaction.batch);
    onFailedWrite(new Error(`${MAX_BACKLOG_ROWS} rows are waiting to be stored, so newer ones are lost`));
  }

  function catchUpIn(ms: number): void {
    if (!isCatchUpDue) setTimeout(catchUp, ms).unref();
    isCatchUpDue = true;
  }

  function catchUp(): void {
    isCatchUpDue = false;
    const goal = backlog.rows - ROWS_AT_ONCE;
    for (let [batch] = backlog.batches; batch && db.open; [batch] = backlog.batches) {
      const writes = batch;
      const state = tryInFile(() => {
        begin.run();
        for (const { table, apply } of writes) apply(table);
        commit.run();
      });
      if (state === "open") backlog.shift();
      if (state === "dropped") backlog.discard(batch);
      if (state === "deferred" || backlog.rows < goal) {
        catchUpIn(state === "deferred" ? RETRY_MS : 0);
        return;
      }
    }
  }

  function atomically<Result>(change: () => Result): Result {
    if (current) return change();
    // Nothing may overtake the backlog.
    const transaction: Transaction = { state: backlog.batches.length > 0 ? "deferred" : "open", batch: [] };
    if (transaction.state === "open") begin.run();
    current = transaction;
    try {
      const result = change();
      if (transaction.state === "open") advance(transaction, () => commit.run());
      return result;
    } catch (error) {
      rollBack();
      backlog.discard(transaction.batch);
      throw error;
    } finally {
      current = undefined;
    }
  }

  function write(change: Write): void {
    if (!current) atomically(() => write(change));
    else if (current.state === "deferred") defer(current, [change]);
    else if (current.state === "open") {
      current.batch.push(change);
      advance(current, () => change.apply(change.table));
    }
  }

  return { atomically, write, sourceOf: backlog.sourceOf, unstoredRows: () => backlog.rows };
}
