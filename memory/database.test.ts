import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { snakeCase } from "es-toolkit";
import { expect, it, onTestFinished } from "vitest";
import { lockDataDir, memoryPath, openCheckpoints, openDatabase } from "./database.ts";
import { MIGRATIONS } from "./tables/migrations.ts";
import { TABLE_SCHEMAS } from "./tables/tables.ts";

function folder() {
  const path = mkdtempSync(join(tmpdir(), "opuscoli-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

it("migrates to a column for every field of every table, and reopens", () => {
  const path = memoryPath(folder());
  openDatabase(path).close();
  const db = openDatabase(path);
  expect(db.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
  for (const [name, schema] of Object.entries(TABLE_SCHEMAS)) {
    const columns = db.pragma(`table_info(${name})`).map((column) => column.name);
    expect(columns.sort()).toEqual(["game_id", ...Object.keys(schema.shape).map(snakeCase)].sort());
  }
  db.close();
});

it.each([
  [
    "not a database",
    (path) => writeFileSync(path, "hello, ".repeat(500)),
    /Cannot use the database .* not a database/,
  ],
  [
    "another program's",
    (path) => new Sqlite(path).exec("CREATE TABLE cats (name)").close(),
    /another program/,
  ],
  [
    "newer",
    (path) => openDatabase(path).exec("PRAGMA user_version = 99").close(),
    /newer Opuscoli \(format 99\)/,
  ],
  [
    "damaged inside",
    (path) => {
      openDatabase(path).close();
      writeFileSync(path, readFileSync(path).fill(0xff, 20_000, 30_000));
    },
    /Cannot use the database/,
  ],
])("refuses a file that is %s, and leaves it untouched", (_, make, error) => {
  const path = memoryPath(folder());
  make(path);
  const before = readFileSync(path);
  expect(() => openDatabase(path)).toThrow(error);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("refuses damaged checkpoints", () => {
  const path = join(folder(), "checkpoints.sqlite");
  writeFileSync(path, "hello, ".repeat(500));
  expect(() => openCheckpoints(path)).toThrow(/Cannot use the database/);
});

it("lets one player hold a folder at a time", () => {
  const path = folder();
  const lock = lockDataDir(path);
  expect(() => lockDataDir(path)).toThrow(/Another player/);
  lock.release();
  lockDataDir(path).release();
});
