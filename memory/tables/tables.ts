import Sqlite, { type Database } from "better-sqlite3";
import { mapValues } from "es-toolkit";
import type { z } from "zod";
import { ACTIVITY_TABLES } from "./activity.ts";
import { INTEL_TABLES } from "./intel.ts";
import { OPERATING_TABLES } from "./operating.ts";
import { createTable, type Table } from "./table.ts";
import { TRADING_TABLES } from "./trading.ts";

export const TABLE_SCHEMAS = { ...OPERATING_TABLES, ...TRADING_TABLES, ...INTEL_TABLES, ...ACTIVITY_TABLES };
export type TableName = keyof typeof TABLE_SCHEMAS;
export type RowOf<Name extends TableName> = z.infer<(typeof TABLE_SCHEMAS)[Name]>;

export type Tables = { readonly [Name in TableName]: Table<RowOf<Name>> } & {
  /** Stores all of the writes that `change` makes, or none. */
  atomically<Result>(change: () => Result): Result;
};

/** A write that SQLite fails goes to `onFailedWrite`, so that a full disk need not stop the caller. */
export function createTables(db: Database, gameId: number, onFailedWrite: (error: Error) => void): Tables {
  const transaction = db.transaction((change: () => void) => change());
  function atomically<Result>(change: () => Result): Result {
    // Only storing can fail, so the change has run, and its result stands, whenever we return.
    let result: Result | undefined;
    const run = (): void => {
      result = change();
    };
    try {
      if (db.inTransaction) run();
      else transaction(run);
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
      onFailedWrite(error);
    }
    return result as Result;
  }
  const tables = mapValues(TABLE_SCHEMAS, (schema, name) =>
    createTable(db, name, schema, gameId, atomically),
  );
  return { ...(tables as unknown as Omit<Tables, "atomically">), atomically };
}
