import { existsSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { messageOf, UserError } from "../game/errors.ts";
import { MIGRATIONS } from "./tables/migrations.ts";

/** How long a command waits for another writer. */
const BUSY_TIMEOUT_MS = 5000;

/** Only a file that is itself at fault draws the advice to move it away. */
class DamagedError extends UserError {
  constructor(path: string, fault: string) {
    super(
      `Cannot use the database ${path}: ${fault}. Move it away, or set OPUSCOLI_DATA_DIR to another folder.`,
    );
  }
}

export function memoryPath(dataDir: string): string {
  return join(dataDir, "memory.sqlite");
}

export function checkpointsPath(dataDir: string): string {
  return join(dataDir, "checkpoints.sqlite");
}

/** Whether the file is there. A folder that the user may not look into is an error, not an empty one. */
export function databaseExists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw explain(path, error);
  }
}

/** Opens the tables as they are at this moment, without changing the file. A foreign or newer database is refused. */
export function openForReading(path: string): Database {
  if (!databaseExists(path)) {
    throw new UserError(`There is no memory at ${path}. Play a game first, or set OPUSCOLI_DATA_DIR.`);
  }
  return open(path, { readonly: true }, holdSnapshot, checkFormat);
}

/** Opens, creates or migrates the tables. Pass `:memory:` for a game that leaves no trace. */
export function openDatabase(path: string): Database {
  verifyDatabase(path);
  return open(path, {}, configure, migrate);
}

/** Play can go on without its checkpoints, so a damaged file is set aside, and `onSetAside` is told where. */
export function openCheckpoints(path: string, onSetAside?: (newPath: string) => void): Database {
  if (areCheckpointsDamaged(path)) {
    renameSync(path, `${path}.damaged`);
    for (const log of [`${path}-wal`, `${path}-shm`]) rmSync(log, { force: true });
    onSetAside?.(`${path}.damaged`);
  }
  return open(path, {}, configure, neverWaitForLocks);
}

/** Looks through a read-only handle, so that a file which fails a check is left as it was. */
export function verifyDatabase(path: string): void {
  if (databaseExists(path)) open(path, { readonly: true }, holdSnapshot, checkFormat, checkPages).close();
}

export function areCheckpointsDamaged(path: string): boolean {
  try {
    if (databaseExists(path)) open(path, { readonly: true }, checkPages).close();
    return false;
  } catch (error) {
    if (error instanceof DamagedError) return true;
    throw error;
  }
}

/** SQLite blocks the event loop while it waits for another writer, so a player's connections give up at once. */
export function neverWaitForLocks(db: Database): void {
  db.pragma("busy_timeout = 1");
}

function open(path: string, options: Sqlite.Options, ...steps: ((db: Database) => void)[]): Database {
  let db: Database | undefined;
  try {
    // SQLite would let every user read a new file. Its logs take the file's mode.
    if (path !== ":memory:" && !existsSync(path) && !options.readonly)
      writeFileSync(path, "", { flag: "a", mode: 0o600 });
    db = new Sqlite(path, { ...options, timeout: BUSY_TIMEOUT_MS });
    for (const step of steps) step(db);
    return db;
  } catch (error) {
    db?.close();
    throw explain(path, error);
  }
}

function explain(path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const code = String(Object(error).code);
  const cause = `Cannot use the database ${path}: ${messageOf(error)}.`;
  if (/^SQLITE_(CORRUPT|NOTADB|ERROR|IOERR_SHORT_READ)/.test(code))
    return new DamagedError(path, messageOf(error));
  if (/^SQLITE_(BUSY|LOCKED)/.test(code))
    return new UserError(`${cause} Close the program that is writing to it, and try again.`);
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS)/.test(code))
    return new UserError(
      `${cause} Even to read it, SQLite must be able to write to its folder. Run as the user who owns the folder, or copy the folder and set OPUSCOLI_DATA_DIR to the copy.`,
    );
  return new UserError(`${cause} Check OPUSCOLI_DATA_DIR, and that its disk has room.`);
}

function migrate(db: Database): void {
  if (versionOf(db) === MIGRATIONS.length) return;
  db.transaction(() => {
    // Another command may have migrated the file while this one waited for the lock.
    for (const migration of MIGRATIONS.slice(versionOf(db))) {
      db.exec(migration).pragma(`user_version = ${versionOf(db) + 1}`);
    }
  }).immediate();
}

/** A player may create or migrate the file between two reads, which would then disagree about its format. */
function holdSnapshot(db: Database): void {
  db.exec("BEGIN");
}

function checkFormat(db: Database): void {
  const version = versionOf(db);
  if (version > MIGRATIONS.length) {
    throw new UserError(
      `The database ${db.name} is from a newer Opuscoli (format ${version}). Upgrade Opuscoli.`,
    );
  }
  if (version === 0 && db.prepare("SELECT 1 FROM sqlite_master").get())
    throw new DamagedError(db.name, "another program made it");
}

function checkPages(db: Database): void {
  if (db.pragma("quick_check(1)", { simple: true }) !== "ok")
    throw new DamagedError(db.name, "it is damaged");
}

/** With these settings a commit survives a killed process, and does not wait for the disk. */
function configure(db: Database): void {
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = NORMAL");
  db.pragma("cache_size = -2000");
  // Folding the log into the file waits for the disk, so it is done between turns, and by itself only past 80 MB.
  db.pragma("wal_autocheckpoint = 20000");
  // The backlog's copies of tables must not need the disk.
  db.pragma("temp_store = MEMORY");
}

export function foldLog(db: Database): void {
  db.pragma("wal_checkpoint(PASSIVE)");
}

function versionOf(db: Database): number {
  return Number(db.pragma("user_version", { simple: true }));
}
