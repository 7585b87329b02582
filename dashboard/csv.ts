import { stringify } from "csv-stringify/sync";
import { snakeCase } from "es-toolkit";
import type { Table } from "../memory/tables/table.ts";
import { TABLE_SCHEMAS, type TableName } from "../memory/tables/tables.ts";
import type { Archive } from "../tools/memory/archive.ts";

type Row = { turnId?: number };

/** A table as CSV, a turn at a time: a long game's menus run to a million rows. */
export function* csvOf(archive: Archive, gameId: number, name: TableName, turn?: number): Generator<string> {
  const columns = Object.keys(TABLE_SCHEMAS[name].shape).map((key) => ({ key, header: snakeCase(key) }));
  const find: Table<Row>["find"] = (...query) =>
    archive.read(gameId, ({ tables }) => (tables[name] as Table<Row>).find(...query));
  const csv = (rows: Row[]): string =>
    stringify(rows, {
      columns,
      quoted_string: true,
      escape_formulas: true,
      record_delimiter: "windows",
    });

  // The BOM tells Excel that this is UTF-8.
  yield stringify([], { columns, header: true, bom: true, record_delimiter: "windows" });
  if (turn !== undefined || !("turnId" in TABLE_SCHEMAS[name].shape))
    return yield csv(find({ turnId: turn }));
  const [first, last] = [false, true].map(
    (descending) => find({}, { orderBy: "turnId", descending, limit: 1 })[0],
  );
  for (let turnId = first?.turnId ?? 1; turnId <= (last?.turnId ?? 0); turnId++) yield csv(find({ turnId }));
}
