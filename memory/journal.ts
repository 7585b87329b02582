import type { Table } from "./tables/table.ts";

/** One turn's rows of a table, held in memory so that a failing disk changes no decision. */
export interface Journal<Row> {
  /** Oldest first. */
  readonly rows: readonly Readonly<Row>[];
  add(row: Omit<Row, keyof Line>): Readonly<Row>;
  update(row: Readonly<Row>, change: Partial<Row>): void;
}

interface Line {
  turnId: number;
  position: number;
  timestamp: number;
}

export function loadJournal<Row extends Line>(
  table: Table<Row>,
  turnId: number,
  now: () => number,
): Journal<Row> {
  const rows = (table as Table<Line>).find({ turnId }, { orderBy: "position" }) as Row[];
  return {
    rows,
    add(fields) {
      const row = {
        ...fields,
        turnId,
        position: (rows.at(-1)?.position ?? 0) + 1,
        timestamp: now(),
      } as Row;
      rows.push(row);
      table.put(row);
      return row;
    },
    update: (row, change) => table.put(Object.assign(row, change)),
  };
}
