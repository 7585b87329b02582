import Sqlite, { type Database } from "better-sqlite3";
import { once } from "es-toolkit";
import { MIGRATIONS } from "./tables/migrations.ts";

interface Column {
  readonly name: string;
  /** As SQL. */
  readonly fallback: string | null;
}

/** Every table of today's format, with its columns. */
export const currentTables = once((): Map<string, Column[]> => {
  const db = new Sqlite(":memory:").exec(MIGRATIONS.join(";"));
  const names = db.prepare<[], string>("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
  const tables = new Map(names.map((name) => [name, columnsOf(db, name)]));
  db.close();
  return tables;
});

function columnsOf(db: Database, table: string): Column[] {
  return db
    .prepare<[string], Column>("SELECT name, dflt_value AS fallback FROM pragma_table_xinfo(?, 'main')")
    .all(table);
}

/**
 * Lets a read-only connection see a file of any format as today's, since only a player migrates it. A temporary
 * view takes each table's name: a table that the file lacks is empty, and a column has its default. With
 * `gameId`, the views hold only that game's rows.
 */
export function viewInCurrentFormat(db: Database, gameId?: number): Database {
  if (gameId === undefined && db.pragma("user_version", { simple: true }) === MIGRATIONS.length) return db;
  for (const [table, columns] of currentTables()) {
    const stored = columnsOf(db, table).map(({ name }) => name);
    const list = columns.map(({ name, fallback }) =>
      stored.includes(name) ? `"${name}"` : `${fallback ?? "NULL"} AS "${name}"`,
    );
    const ofGame = gameId !== undefined && stored.includes("game_id") ? `WHERE game_id = ${gameId}` : "";
    const source = stored.length > 0 ? `FROM main.${table} ${ofGame}` : "WHERE false";
    db.exec(`CREATE TEMP VIEW ${table} AS SELECT ${list.join(", ")} ${source}`);
  }
  return db;
}
