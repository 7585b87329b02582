import { orderBy, sortBy } from "es-toolkit";
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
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
  /** The first click sorts it from 1 up. Other numbers start from the largest. */
  readonly isRank?: boolean;
  /** It takes the spare width, and its text is cut to one line or wrapped. */
  readonly grow?: "cut" | "wrap";
}

type Key = string | number;

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly empty: string;
  readonly keyOf: (row: Row) => Key;
  readonly isMarked?: (row: Row) => boolean;
  /** Rows keep their places, and new ones go last. That is also so while the pointer or the keyboard is in the table. */
  readonly isHeld?: boolean;
}

export function Table<Row extends object>(props: TableProps<Row>): VNode {
  const { rows, columns, empty, keyOf, isMarked, isHeld } = props;
  const [sort, setSort] = useState<{ label: string; isAscending: boolean }>();
  const [shown, setShown] = useState(FIRST_ROWS);
  const box = useRef<HTMLDivElement>(null);
  const places = useRef(new Map<Key, number>());
  if (rows.length === 0) return <Empty>{empty}</Empty>;

  const by = columns.find(({ label }) => label === sort?.label);
  const sorted = by ? sortedBy(rows, by, sort?.isAscending) : rows;
  const ordered =
    isHeld || box.current?.matches(":hover, :has(:focus-visible)")
      ? sortBy(sorted, [(row) => places.current.get(keyOf(row)) ?? Infinity])
      : sorted;
  places.current = new Map(ordered.map((row, place) => [keyOf(row), place]));

  const classOf = ({ number, grow }: Column<Row>): string | undefined => (number ? "number" : grow);
  function sortOn(column: Column<Row>): void {
    places.current.clear();
    const isAscending = column === by ? !sort?.isAscending : Boolean(column.isRank || column.text);
    setSort({ label: column.label, isAscending });
  }

  return (
    <div ref={box} class="scroll" onScroll={() => setShown(Infinity)}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.label}
                class={classOf(column)}
                aria-sort={column === by ? (sort?.isAscending ? "ascending" : "descending") : undefined}
              >
                <button type="button" onClick={() => sortOn(column)}>
                  {column.label}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ordered.slice(0, shown).map((row) => (
            <tr key={keyOf(row)} class={isMarked?.(row) ? "marked" : undefined}>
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

/** Unknown figures go last, whichever way it is sorted. */
function sortedBy<Row extends object>(rows: readonly Row[], column: Column<Row>, isAscending = false): Row[] {
  const read = (row: Row): Key | null => column.text?.(row) ?? column.number?.(row) ?? null;
  return orderBy(rows, [(row) => read(row) === null, read], ["asc", isAscending ? "asc" : "desc"]);
}
