import { chmodSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { attempt } from "es-toolkit";
import { messageOf, UserError } from "../game/errors.ts";

const LOCK_WAIT_MS = 250;
/** What Opuscoli keeps in a data folder. */
const OUR_FILES = /^(memory\.sqlite|checkpoints\.sqlite|player\.|alerts\.json|recordings$)/;
/** Private from the start, and a name that anyone's folder may have. */
const EVAL_RESULTS = "evals";

/** Takes the folder for one player. The system frees the lock when the process ends, so it is never stale. */
export function lockDataDir(dataDir: string): { release(): void } {
  let lock: Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(dataDir, "player.lock"), { timeout: LOCK_WAIT_MS });
    lock.pragma("journal_mode = MEMORY");
    // SQLite falls back to reading a file that it may not write to, and only a write shows that.
    const held = lock.exec("BEGIN EXCLUSIVE; PRAGMA user_version = 1");
    makePrivate(dataDir);
    return { release: () => void held.close() };
  } catch (error) {
    lock?.close();
    throw new UserError(
      error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY"
        ? `Another player is using ${dataDir}. Stop it, or set OPUSCOLI_DATA_DIR to another folder.`
        : `Cannot write to ${dataDir}: ${messageOf(error)}. Run as the user who owns it, or set OPUSCOLI_DATA_DIR to a folder that you can write to.`,
    );
  }
}

/**
 * Closes to other users what all of them could read. What is shared with a group alone was shared on purpose.
 * A folder that holds other things too, such as a home or /tmp, keeps its own mode.
 */
function makePrivate(dataDir: string): void {
  const names = readdirSync(dataDir);
  const ours = names.filter((name) => OUR_FILES.test(name)).map((name) => join(dataDir, name));
  const isOurFolder = names.every((name) => OUR_FILES.test(name) || name === EVAL_RESULTS);
  for (const path of isOurFolder ? [dataDir, ...ours] : ours) {
    // Only the owner can change a mode, and some file systems have none.
    attempt(() => {
      const { mode } = statSync(path);
      if (mode & 0o007) chmodSync(path, mode & 0o700);
    });
  }
}
