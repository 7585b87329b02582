import { setImmediate } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { snakeCase } from "es-toolkit";
import type { Table } from "../memory/tables/table.ts";
import { TABLE_SCHEMAS, type TableName } from "../memory/tables/tables.ts";
import type { Archive } from "../tools/memory/archive.ts";

export interface Export {
  readonly table: TableName;
  /** The field that ties a row to a turn, if there is one. */
  readonly turnField: string | undefined;
}

export const EXPORTS: readonly Export[] = Object.entries(TABLE_SCHEMAS).map(([table, { shape }]) => ({
  table: table as TableName,
  turnField: ["turnId", "learnedAtTurn"].find((field) => field in shape),
}));

/** A table as CSV, a turn at a time: a long game's menus run to a million rows. */
export async function* csvOf(
  archive: Archive,
  gameId: number,
  { table: name, turnField }: Export,
  turn?: number,
): AsyncGenerator<string> {
  const format = {
    columns: Object.keys(TABLE_SCHEMAS[name].shape).map((key) => ({ key, header: snakeCase(key) })),
    record_delimiter: "windows",
    // As in SQL. The library would leave `false` empty, which is how an unknown is written.
    cast: { boolean: (value: boolean) => (value ? "1" : "0") },
  };
  const parts = archive.scan(gameId, function* ({ tables }) {
    const table = tables[name] as unknown as Table<Record<string, number>>;
    if (!turnField) return yield table.find();
    for (const id of turn === undefined ? table.distinct(turnField) : [turn])
      yield table.find({ [turnField]: id });
  });

  // The BOM tells Excel that this is UTF-8.
  yield stringify([], { ...format, header: true, bom: true });
  for (const rows of parts) {
    yield stringify(rows, { ...format, quoted_string: true, escape_formulas: true });
    // A fast download never pushes back, and would keep the page's own requests waiting.
    await setImmediate();
  }
}
