import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { mapValues, pick, pickBy } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import type { Filter, Table } from "../../memory/tables/table.ts";
import { MAX_CHARACTERS, MAX_ROWS } from "./bounds.ts";

const DEFAULT_ROWS = 50;

export interface ReadArgs<Row> {
  readonly where?: { readonly [Field in keyof Row]?: Row[Field] & (string | number | boolean) };
  readonly orderBy?: keyof Row & string;
  readonly descending?: boolean;
  readonly limit?: number;
  readonly offset?: number;
}

export interface Page<Row> {
  readonly rows: Row[];
  readonly total: number;
  readonly nextOffset: number | null;
}

type AnyRow = Record<string, unknown>;
type CheckedRead = z.infer<ReturnType<typeof readInput>>;

/** A read's arguments. Only plain columns can be matched or sorted. */
export function readInput(row: z.ZodObject) {
  const plain = pickBy(
    mapValues(row.shape, (field) => (field instanceof z.ZodNullable ? field.unwrap() : field)),
    (field) => ["string", "number", "boolean", "enum"].includes(field._zod.def.type),
  );
  return z.strictObject({
    where: z.strictObject(plain).partial().optional().describe("Only rows whose fields equal these"),
    fields: z.array(row.keyof()).min(1).optional().describe("Only these fields of each row"),
    orderBy: z.enum(Object.keys(plain)).optional(),
    descending: z.boolean().optional(),
    limit: z.int().min(1).max(MAX_ROWS).optional().describe(`${DEFAULT_ROWS} unless given`),
    offset: z.int().nonnegative().optional(),
  });
}

const BRIEF_READ_INPUT = {
  type: "object",
  properties: {
    where: { type: "object" },
    fields: { type: "array", items: { type: "string" } },
    orderBy: { type: "string" },
    descending: { type: "boolean" },
    limit: { type: "integer" },
    offset: { type: "integer" },
  },
};

/** It checks a read's arguments as strictly, but is listed without the table's fields, which are most of its size. */
export function briefReadInput(row: z.ZodObject): StandardSchemaWithJSON<unknown, CheckedRead> {
  const listed = (): typeof BRIEF_READ_INPUT => BRIEF_READ_INPUT;
  return { "~standard": { ...readInput(row)["~standard"], jsonSchema: { input: listed, output: listed } } };
}

export function readOutput(row: z.ZodObject): z.ZodObject {
  return z.object({
    rows: z.array(row.partial()),
    total: z.int().describe("How many rows match in all"),
    nextOffset: z.int().nullable().describe("The `offset` of the next page, if there is one"),
  });
}

/** A page ends early rather than outgrow the limit on size. */
export function readPage(table: Table<AnyRow>, args: CheckedRead): Page<AnyRow> {
  const { where = {}, fields, limit = DEFAULT_ROWS, offset = 0, ...order } = args;
  const filter = mapValues(where as AnyRow, (value) => (typeof value === "boolean" ? Number(value) : value));
  const rows: AnyRow[] = [];
  let size = 0;
  for (const whole of table.find(filter as Filter<AnyRow>, { ...order, limit, offset })) {
    const row = fields ? pick(whole, fields) : whole;
    size += JSON.stringify(row).length + 1;
    if (size > MAX_CHARACTERS) break;
    rows.push(row);
  }
  if (size > 0 && rows.length === 0) {
    throw new UserError(`This row is over ${MAX_CHARACTERS} characters. Ask for fewer \`fields\`.`);
  }
  const total = table.count(filter as Filter<AnyRow>);
  return { rows, total, nextOffset: offset + rows.length < total ? offset + rows.length : null };
}

export function writeRows(table: Table<AnyRow>, rows: readonly AnyRow[]): { written: number } {
  if (JSON.stringify(rows).length > MAX_CHARACTERS) {
    throw new UserError(`These rows are over ${MAX_CHARACTERS} characters. Write fewer at once.`);
  }
  table.putAll(rows);
  return { written: rows.length };
}
