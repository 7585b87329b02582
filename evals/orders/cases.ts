import { extname } from "node:path";
import { parse } from "csv-parse/sync";
import { attempt, mapKeys } from "es-toolkit";
import { truncate } from "es-toolkit/compat";
import { z } from "zod";
import type { Catalog } from "../../game/catalog.ts";
import { messageOf, UserError } from "../../game/errors.ts";
import { wordsOf } from "../../game/orders/words.ts";
import { checked, parseJson, readJsonLines, readText } from "../files.ts";

export interface OrderCase {
  readonly text: string;
  /** Null when no dish should be cooked. */
  readonly dish: string | null;
  readonly intolerances: readonly string[];
  /** Empty for every recipe. */
  readonly menu: readonly string[];
}

type Warn = (message: string) => void;

const ACCEPTED =
  "Accepted are JSON Lines, a JSON list, or CSV with a header, where each case has a text and a dish, and may have intolerances and a menu.";

export function readCases(path: string, catalog: Catalog, warn: Warn): OrderCase[] {
  const schema = caseSchema(catalog);
  const isCsv = [".csv", ".tsv"].includes(extname(path).toLowerCase());
  const cases = isCsv ? readCsv(path, schema, warn) : readJsonCases(path, schema, warn);
  if (cases.length > 0) return cases;
  throw new UserError(`${path} holds no cases. ${ACCEPTED}`);
}

/** One case a line, or one list of them. */
function readJsonCases(path: string, schema: z.ZodType<OrderCase>, warn: Warn): OrderCase[] {
  const whole = parseJson(readText(path), path);
  if (whole === undefined) return readJsonLines(path, schema, warn);
  const rows = [whole].flat();
  const hasCaseField = (row: unknown): boolean =>
    Object.keys(Object(row)).some((key) => /^\s*(?:text|dish)\s*$/i.test(key));
  if (!rows.some(hasCaseField)) throw new UserError(`${path} is JSON, but holds no cases. ${ACCEPTED}`);
  return rows.map((row, index) => checked(schema, row, `${path}: case ${index + 1}`));
}

export function caseSchema(catalog: Catalog): z.ZodType<OrderCase> {
  const dish = nameAmong([...catalog.byName.keys()]);
  const listOf = (name: z.ZodType<string>): z.ZodType<string[]> =>
    z.preprocess(
      (value) =>
        typeof value === "string" ? value.split(/[|;]/).filter((part) => part.trim()) : (value ?? []),
      z.array(name),
    );
  const fields = z.object({
    text: z.string("is missing").trim(),
    dish: z.preprocess((value) => (value === "" ? null : value), dish.nullable()),
    intolerances: listOf(nameAmong(catalog.ingredients)),
    menu: listOf(dish),
  });
  return z.preprocess(
    (row) => ({
      intolerances: [],
      menu: [],
      ...mapKeys(Object(row), (_, key) => String(key).trim().toLowerCase()),
    }),
    fields,
  );
}

/** A label may differ from the catalog's spelling in case, accents and marks. */
function nameAmong(names: readonly string[]): z.ZodType<string> {
  const keyOf = (name: string): string => wordsOf(name).join(" ");
  const byKey = new Map(names.map((name) => [keyOf(name), name]));
  return z.string("is missing").transform((label, context) => {
    const name = names.includes(label) ? label : byKey.get(keyOf(label));
    if (name === undefined) context.addIssue(`"${label}" is not in the recipes in use (see --recipes)`);
    return name ?? z.NEVER;
  });
}

function readCsv(path: string, schema: z.ZodType<OrderCase>, warn: Warn): OrderCase[] {
  const text = readText(path).trimEnd();
  const header = /^[ \t"]*(?:text|dish|intolerances|menu)[ "]*([,;\t])/im.exec(text);
  if (!header) {
    const first = truncate(/.*/.exec(text.trimStart())?.[0] ?? "", { length: 80 });
    throw new UserError(`${path} has no column named text or dish; it begins "${first}". ${ACCEPTED}`);
  }
  const lastLine = text.split(/\r\n|\r|\n/).length;
  const rows: { line: number; record: unknown }[] = [];
  const [error] = attempt(() =>
    parse(text, {
      columns: true,
      delimiter: header[1],
      record_delimiter: ["\r\n", "\n", "\r"],
      from_line: text.slice(0, header.index).split(/\r\n|\r|\n/).length,
      trim: true,
      relax_quotes: true,
      relax_column_count_less: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      on_record: (record, { lines }) => void rows.push({ line: lines, record }),
    }),
  );
  const last = rows.at(-1);
  const isQuoteCut = /Quote Not Closed/.test(messageOf(error)) && (last?.line ?? 1) >= lastLine - 1;
  if (error && !isQuoteCut) throw new UserError(`${path}: ${messageOf(error)}. Correct it there.`);
  const isRowCut = !error && last !== undefined && Object.keys(Object(last.record)).length === 1;
  if (isRowCut) rows.pop();
  if (isQuoteCut || isRowCut) warn(`${path}:${lastLine}: the last line is cut off, and was left out.`);
  return rows.map(({ line, record }) => checked(schema, record, `${path}:${line}`));
}
