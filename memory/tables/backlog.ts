import type { Database } from "better-sqlite3";
import { attempt, sumBy } from "es-toolkit";

/** One change to a table. `apply` is given the name of the table, or of its copy. */
export interface Write {
  readonly table: string;
  readonly rows: number;
  apply(target: string): void;
}

/** Writes that are stored together or not at all. */
export type Batch = Write[];

/**
 * Writes that the file cannot take yet, oldest first. If their table is read meanwhile, it gets a temporary
 * copy with them applied. Temporary tables are in memory and need no lock, so play sees all that it wrote.
 */
export interface Backlog {
  readonly batches: readonly Batch[];
  readonly rows: number;
  /** Adds to the batch, which takes the last place if it is new here. */
  add(batch: Batch, writes: readonly Write[]): void;
  /** The oldest batch is in the file now. */
  shift(): void;
  discard(batch: Batch): void;
  /** The name to read the table by. */
  sourceOf(table: string, columns: string): string;
}

export function createBacklog(db: Database, gameId: number): Backlog {
  const batches: Batch[] = [];
  const copies = new Map<string, string>();
  const changed = new Set<string>();
  let rows = 0;

  function copyOf(table: string, columns: string): string {
    const suffix = `_unstored_${gameId}`;
    const definitions = db
      .prepare<[string], string>(
        "SELECT sql FROM main.sqlite_master WHERE tbl_name = ? AND sql LIKE 'CREATE %' AND type IN ('table', 'index')",
      )
      .pluck()
      .all(table);
    for (const sql of definitions)
      db.exec(
        sql.replace(/(TABLE|INDEX) (\w+)/, `$1 temp.$2${suffix}`).replace(` ON ${table}`, `$&${suffix}`),
      );
    const [copy, all] = [table + suffix, `game_id, ${columns}`];
    db.prepare(`INSERT INTO ${copy} (${all}) SELECT ${all} FROM ${table} WHERE game_id = ?`).run(gameId);
    copies.set(table, copy);
    applyToCopies(batches.flat().filter((write) => write.table === table));
    return copy;
  }

  function applyToCopies(writes: readonly Write[]): void {
    for (const { table, apply } of writes) {
      const copy = copies.get(table);
      // A write that SQLite refuses here is refused, and reported, when its turn comes in the file.
      if (copy) attempt(() => apply(copy));
    }
  }

  function dropCopies(): void {
    for (const copy of copies.values()) db.exec(`DROP TABLE ${copy}`);
    copies.clear();
    if (batches.length === 0) changed.clear();
  }

  const rowsIn = (writes: readonly Write[] = []): number => sumBy(writes, (write) => write.rows);

  return {
    batches,
    get rows() {
      return rows;
    },
    add(batch, writes) {
      if (batches.at(-1) !== batch) batches.push(batch);
      batch.push(...writes);
      for (const { table } of writes) changed.add(table);
      rows += rowsIn(writes);
      applyToCopies(writes);
    },
    shift() {
      rows -= rowsIn(batches.shift());
      if (batches.length === 0) dropCopies();
    },
    discard(batch) {
      if (!batches.includes(batch)) return;
      rows -= rowsIn(batches.splice(batches.indexOf(batch), 1)[0]);
      dropCopies();
    },
    sourceOf: (table, columns) =>
      changed.has(table) ? (copies.get(table) ?? copyOf(table, columns)) : table,
  };
}
