import { deserialize, serialize } from "node:v8";
import { constants, deflateSync, inflateSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { UserError } from "../../game/errors.ts";

const MAX_BYTES = 256 * 2 ** 20;

/** Kept on disk, so that a thread outlives the restart that follows an edit to the code. */
export interface Snapshots<Content> {
  /** Ids only grow. Past the limit, the oldest snapshots make room. */
  save(content: Content): number;
  load(id: number): Content;
}

export function openSnapshots<Content>(path: string, maxBytes = MAX_BYTES): Snapshots<Content> {
  const db = new Sqlite(path);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = NORMAL");
  // `reach` is the size of all that was ever saved, up to and with this row.
  db.exec(
    `CREATE TABLE IF NOT EXISTS snapshots (id INTEGER PRIMARY KEY, reach INTEGER UNIQUE, content BLOB)`,
  );
  const last = db.prepare<[], { id: number; reach: number }>(
    "SELECT id, reach FROM snapshots ORDER BY id DESC LIMIT 1",
  );
  const insert = db.prepare("INSERT INTO snapshots VALUES (?, ?, ?)");
  const prune = db.prepare("DELETE FROM snapshots WHERE reach <= ?");
  const find = db.prepare<[number], Buffer>("SELECT content FROM snapshots WHERE id = ?").pluck();

  return {
    save(content) {
      const packed = deflateSync(serialize(content), { level: constants.Z_BEST_SPEED });
      // A new file starts from the date, so that an old thread's id never names another game.
      const { id, reach } = last.get() ?? { id: Date.now(), reach: 0 };
      insert.run(id + 1, reach + packed.length, packed);
      prune.run(reach + packed.length - maxBytes);
      return id + 1;
    },
    load(id) {
      const packed = find.get(id);
      if (packed) return deserialize(inflateSync(packed));
      throw new UserError(
        `Snapshot ${id} is gone: the sandbox keeps only the latest ${Math.ceil(maxBytes / 2 ** 20)} MB. Fork from a later checkpoint, or start a new thread.`,
      );
    },
  };
}
