import { setImmediate } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { snakeCase } from "es-toolkit";
import type { Table } from "../memory/tables/table.ts";
import { TABLE_SCHEMAS, type TableName } from "../memory/tables/tables.ts";
import type { Archive } from "../tools/memory/archive.ts";

type Row = { turnId?: number };

/** A table as CSV, a turn at a time: a long game's menus run to a million rows. */
export async function* csvOf(
  archive: Archive,
  gameId: number,
  name: TableName,
  turn?: number,
): AsyncGenerator<string> {
  const fields = Object.keys(TABLE_SCHEMAS[name].shape);
  const format = {
    columns: fields.map((key) => ({ key, header: snakeCase(key) })),
    record_delimiter: "windows",
  };
  const parts = archive.scan(gameId, ({ tables }) => {
    const table = tables[name] as Table<Row>;
    return turn === undefined && fields.includes("turnId")
      ? eachTurnOf(table)
      : [table.find({ turnId: turn })];
  });

  // The BOM tells Excel that this is UTF-8.
  yield stringify([], { ...format, header: true, bom: true });
  for (const rows of parts) {
    yield stringify(rows, { ...format, quoted_string: true, escape_formulas: true });
    // A fast download never pushes back, and would keep the page's own requests waiting.
    await setImmediate();
  }
}

function* eachTurnOf(table: Table<Row>): Generator<Row[]> {
  const [first, last] = [false, true].map(
    (descending) => table.find({}, { orderBy: "turnId", descending, limit: 1 })[0],
  );
  for (let turnId = first?.turnId ?? 1; turnId <= (last?.turnId ?? 0); turnId++) yield table.find({ turnId });
}
