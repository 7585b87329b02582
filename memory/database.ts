import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { messageOf, UserError } from "../game/errors.ts";
import { MIGRATIONS } from "./tables/migrations.ts";

/** SQLite blocks the event loop while it waits for another writer. */
const BUSY_TIMEOUT_MS = 250;

export function memoryPath(dataDir: string): string {
  return join(dataDir, "memory.sqlite");
}

export function checkpointsPath(dataDir: string): string {
  return join(dataDir, "checkpoints.sqlite");
}

/** Opens the tables without changing the file. A foreign or newer database is refused. */
export function openForReading(path: string): Database {
  if (!existsSync(path)) {
    throw new UserError(`There is no memory at ${path}. Play a game first, or set OPUSCOLI_DATA_DIR.`);
  }
  return inspect(path, checkFormat);
}

/** Opens, creates or migrates the tables. Pass `:memory:` for a game that leaves no trace. */
export function openDatabase(path: string): Database {
  verifyDatabase(path);
  const db = openWritable(path);
  for (const migration of MIGRATIONS.slice(versionOf(db))) {
    db.transaction(() => db.exec(migration).pragma(`user_version = ${versionOf(db) + 1}`))();
  }
  return db;
}

export function openCheckpoints(path: string): Database {
  verifyCheckpoints(path);
  return openWritable(path);
}

export function verifyDatabase(path: string): void {
  if (existsSync(path)) inspect(path, checkFormat, checkPages).close();
}

export function verifyCheckpoints(path: string): void {
  if (existsSync(path)) inspect(path, checkPages).close();
}

/** Looks through a read-only handle, so that a file which fails a check is left as it was. */
function inspect(path: string, ...checks: ((db: Database) => void)[]): Database {
  let db: Database | undefined;
  try {
    db = new Sqlite(path, { readonly: true });
    for (const check of checks) check(db);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot use the database ${path}: ${messageOf(error)}. Move it away, or set OPUSCOLI_DATA_DIR to another folder.`,
    );
  }
}

function checkFormat(db: Database): void {
  const version = versionOf(db);
  if (version > MIGRATIONS.length) {
    throw new UserError(
      `The database ${db.name} is from a newer Opuscoli (format ${version}). Upgrade Opuscoli.`,
    );
  }
  if (version === 0 && db.prepare("SELECT 1 FROM sqlite_master").get())
    throw new Error("another program made it");
}

function checkPages(db: Database): void {
  if (db.pragma("quick_check(1)", { simple: true }) !== "ok") throw new Error("it is damaged");
}

/** With these settings a commit survives a killed process, and does not wait for the disk. */
function openWritable(path: string): Database {
  const db = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = NORMAL");
  db.pragma("cache_size = -2000");
  // Folding the log into the file waits for the disk, so it is done between turns, and by itself only past 80 MB.
  db.pragma("wal_autocheckpoint = 20000");
  return db;
}

export function foldLog(db: Database): void {
  db.pragma("wal_checkpoint(PASSIVE)");
}

function versionOf(db: Database): number {
  return Number(db.pragma("user_version", { simple: true }));
}

/** Takes the folder for one player. The system frees the lock when the process ends, so it is never stale. */
export function lockDataDir(dataDir: string): { release(): void } {
  let lock: Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true });
    lock = new Sqlite(join(dataDir, "player.lock"), { timeout: BUSY_TIMEOUT_MS });
    lock.pragma("journal_mode = MEMORY");
    const held = lock.exec("BEGIN EXCLUSIVE");
    return { release: () => void held.close() };
  } catch (error) {
    lock?.close();
    throw new UserError(
      error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY"
        ? `Another player is using ${dataDir}. Stop it, or set OPUSCOLI_DATA_DIR to another folder.`
        : `Cannot write to ${dataDir}: ${messageOf(error)}. Set OPUSCOLI_DATA_DIR to a folder that you can write to.`,
    );
  }
}
