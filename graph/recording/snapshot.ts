import { difference, range } from "es-toolkit";
import { z } from "zod";
import type { Filter, Table } from "../../memory/tables/table.ts";
import { TABLE_SCHEMAS, type TableName, type Tables } from "../../memory/tables/tables.ts";

const TABLE_NAMES = Object.keys(TABLE_SCHEMAS) as TableName[];
/** No decision rests on these, and a recording holds each call anyway. */
const LEFT_OUT: readonly TableName[] = ["tool_calls"];
/** An old row of these still bears on today's decisions. */
const KEPT_WHOLE: readonly TableName[] = ["deals"];

/** One turn's rows of a table, or all of them. A later chunk with the same `table` and `turn` replaces it. */
export const Chunk = z
  .object({
    table: z.enum(TABLE_NAMES),
    turn: z.int().optional(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.unknown())),
  })
  .superRefine(({ table, columns }, context) => {
    for (const [column, schema] of Object.entries(TABLE_SCHEMAS[table].shape)) {
      if (!columns.includes(column) && !(schema instanceof z.ZodNullable))
        context.addIssue({
          code: "custom",
          message: `${table} was recorded without ${column}, which it now needs`,
        });
    }
  });
export type Chunk = z.infer<typeof Chunk>;

type AnyRow = Record<string, unknown>;

/** The rows of the last `turns` turns, and all that belong to no turn. A file's first needs the whole market. */
export function takeSnapshot(tables: Tables, latest: number, turns: number, isFirst: boolean): Chunk[] {
  return difference(TABLE_NAMES, LEFT_OUT).flatMap((table) => {
    const columns = Object.keys(TABLE_SCHEMAS[table].shape);
    const isWhole =
      !columns.includes("turnId") ||
      KEPT_WHOLE.includes(table) ||
      (isFirst && table === "intel_market_entries");
    return (isWhole ? [undefined] : range(latest - turns + 1, latest + 1)).flatMap((turn) => {
      const rows = (tables[table] as Table<AnyRow>).find({ turnId: turn } as Filter<AnyRow>);
      if (rows.length === 0) return [];
      return { table, turn, columns, rows: rows.map((row) => columns.map((column) => row[column])) };
    });
  });
}

/** Fills empty tables from a game's chunks, oldest first. */
export function restoreSnapshot(tables: Tables, chunks: readonly Chunk[]): void {
  const latest = new Map(chunks.map((chunk) => [`${chunk.table}/${chunk.turn}`, chunk]));
  tables.atomically(() => {
    for (const { table, columns, rows } of latest.values()) {
      const fields = Object.keys(TABLE_SCHEMAS[table].shape);
      (tables[table] as Table<AnyRow>).putAll(
        rows.map((row) =>
          Object.fromEntries(fields.map((field) => [field, row[columns.indexOf(field)] ?? null])),
        ),
      );
    }
  });
}
