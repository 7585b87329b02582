import type { Database, Statement } from "better-sqlite3";
import { memoize, snakeCase } from "es-toolkit";
import { z } from "zod";
import type { Writer } from "./writer.ts";

export type Filter<Row> = { readonly [Field in keyof Row]?: Row[Field] & (string | number) };

export interface Query<Row> {
  readonly orderBy?: keyof Row & string;
  readonly descending?: boolean;
  readonly limit?: number;
  readonly offset?: number;
}

/** One game's rows of a table. Fields are camelCase here and snake_case in SQL. */
export interface Table<Row> {
  /** Inserts, or replaces the row with the same key. */
  put(row: Row): void;
  putAll(rows: readonly Row[]): void;
  find(filter?: Filter<Row>, query?: Query<Row>): Row[];
  count(filter?: Filter<Row>): number;
  /** The values that a plain field takes, in ascending order. */
  distinct<Field extends keyof Row & string>(field: Field, filter?: Filter<Row>): Row[Field][];
  remove(filter?: Filter<Row>): void;
}

interface Codec {
  encode(value: unknown): unknown;
  decode(value: unknown): unknown;
}

function codecOf(schema: z.core.$ZodType): Codec {
  const type = (schema instanceof z.ZodNullable ? schema.unwrap() : schema)._zod.def.type;
  if (type === "boolean") return { encode: Number, decode: Boolean };
  if (["string", "number", "enum"].includes(type))
    return { encode: (value) => value, decode: (value) => value };
  return { encode: JSON.stringify, decode: (text) => JSON.parse(String(text)) };
}

export function createTable<Schema extends z.ZodObject>(
  db: Database,
  name: string,
  schema: Schema,
  gameId: number,
  { write, sourceOf }: Writer,
): Table<z.infer<Schema>> {
  type Row = z.infer<Schema>;
  const fields = Object.entries(schema.shape).map(([field, type]) => ({ field, ...codecOf(type) }));
  const columns = fields.map(({ field }) => snakeCase(field)).join(", ");
  const insert = `(game_id, ${columns}) VALUES (?${", ?".repeat(fields.length)})`;
  const prepare = memoize((sql: string): Statement => db.prepare(sql));

  const from = (): string => `FROM ${sourceOf(name, columns)}`;

  function where(filter: Filter<Row> = {}): { sql: string; values: unknown[] } {
    const given = fields.filter(({ field }) => filter[field] !== undefined);
    return {
      sql: `WHERE game_id = ?${given.map(({ field }) => ` AND ${snakeCase(field)} = ?`).join("")}`,
      values: [gameId, ...given.map(({ field }) => filter[field])],
    };
  }

  function putAll(rows: readonly Row[]): void {
    // Encoded now, since the write may have to wait, and the rows may change meanwhile.
    const encoded = rows.map((row) =>
      fields.map(({ field, encode }) => (row[field] === null ? null : encode(row[field]))),
    );
    const apply = (target: string): void => {
      const statement = prepare(`INSERT OR REPLACE INTO ${target} ${insert}`);
      for (const values of encoded) statement.run(gameId, values);
    };
    write({ table: name, rows: rows.length, apply });
  }

  function decodeRow(values: unknown[]): Row {
    const row: Record<string, unknown> = {};
    for (const [index, { field, decode }] of fields.entries()) {
      row[field] = values[index] === null ? null : decode(values[index]);
    }
    return row as Row;
  }

  return {
    put: (row) => putAll([row]),
    putAll,
    find(filter, { orderBy, descending, limit = -1, offset = 0 } = {}) {
      const { sql, values } = where(filter);
      const order = orderBy ? ` ORDER BY ${snakeCase(orderBy)} ${descending ? "DESC" : "ASC"}` : "";
      const statement = prepare(`SELECT ${columns} ${from()} ${sql}${order} LIMIT ? OFFSET ?`);
      return (statement.raw().all(...values, limit, offset) as unknown[][]).map(decodeRow);
    },
    count(filter) {
      const { sql, values } = where(filter);
      return Number(
        prepare(`SELECT count(*) ${from()} ${sql}`)
          .pluck()
          .get(...values),
      );
    },
    distinct(field, filter) {
      const { sql, values } = where(filter);
      return prepare(`SELECT DISTINCT ${snakeCase(field)} ${from()} ${sql} ORDER BY 1`)
        .pluck()
        .all(...values) as Row[typeof field][];
    },
    remove(filter) {
      const { sql, values } = where(filter);
      write({ table: name, rows: 1, apply: (target) => prepare(`DELETE FROM ${target} ${sql}`).run(values) });
    },
  };
}
