import { orderBy } from "es-toolkit";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../../game/figures.ts";
import { Empty } from "./parts.tsx";

/** More than fill the box. The rest are laid out only once it is scrolled, which is most of a load's cost. */
const FIRST_ROWS = 25;

/** A column has `text` or a `number`, by which it sorts. `cell` shows it in some other way. */
export interface Column<Row> {
  readonly label: string;
  readonly text?: (row: Row) => string;
  readonly number?: (row: Row) => number | null;
  readonly cell?: (row: Row) => ComponentChildren;
  /** It takes the spare width, and its text is cut to one line or wrapped. */
  readonly grow?: "cut" | "wrap";
}

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly empty: string;
  readonly isMarked?: (row: Row) => boolean;
}

export function Table<Row extends object>({ rows, columns, empty, isMarked }: TableProps<Row>): VNode {
  const [sort, setSort] = useState<{ label: string; isAscending: boolean }>();
  const [shown, setShown] = useState(FIRST_ROWS);
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const by = columns.find(({ label }) => label === sort?.label);
  const keyOf = (row: Row): string | number => by?.text?.(row) ?? by?.number?.(row) ?? -Infinity;
  const sorted = by ? orderBy(rows, [keyOf], [sort?.isAscending ? "asc" : "desc"]) : rows;
  const classOf = ({ number, grow }: Column<Row>): string | undefined => (number ? "number" : grow);
  const sortBy = (column: Column<Row>): void =>
    setSort({ label: column.label, isAscending: column === by ? !sort?.isAscending : !column.number });

  return (
    <div class="scroll" onScroll={() => setShown(Infinity)}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.label}
                class={classOf(column)}
                aria-sort={column === by ? (sort?.isAscending ? "ascending" : "descending") : undefined}
              >
                <button type="button" onClick={() => sortBy(column)}>
                  {column.label}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, shown).map((row, index) => (
            <tr key={index} class={isMarked?.(row) ? "marked" : undefined}>
              {columns.map((column) => (
                <td key={column.label} class={classOf(column)} title={column.grow && column.text?.(row)}>
                  {column.cell?.(row) ?? column.text?.(row) ?? figure(column.number?.(row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
