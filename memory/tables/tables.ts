import type { Database } from "better-sqlite3";
import { mapValues } from "es-toolkit";
import type { z } from "zod";
import { ACTIVITY_TABLES } from "./activity.ts";
import { INTEL_TABLES } from "./intel.ts";
import { OPERATING_TABLES } from "./operating.ts";
import { createTable, type Table } from "./table.ts";
import { TRADING_TABLES } from "./trading.ts";
import { createWriter, type Writer } from "./writer.ts";

export const TABLE_SCHEMAS = { ...OPERATING_TABLES, ...TRADING_TABLES, ...INTEL_TABLES, ...ACTIVITY_TABLES };
export type TableName = keyof typeof TABLE_SCHEMAS;
export type RowOf<Name extends TableName> = z.infer<(typeof TABLE_SCHEMAS)[Name]>;

export type Tables = { readonly [Name in TableName]: Table<RowOf<Name>> } & Omit<Writer, "sourceOf">;

/** A write that fails goes to `onFailedWrite`, so that a full disk or another writer need not stop the caller. */
export function createTables(db: Database, gameId: number, onFailedWrite: (error: Error) => void): Tables {
  const writer = createWriter(db, gameId, onFailedWrite);
  const tables = mapValues(TABLE_SCHEMAS, (schema, name) => createTable(db, name, schema, gameId, writer));
  return { ...(tables as unknown as Omit<Tables, keyof Writer>), ...writer };
}
