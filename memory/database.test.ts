import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { snakeCase } from "es-toolkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { NO_ORDERS } from "../game/standing-orders.ts";
import { lockDataDir } from "./data-folder.ts";
import { checkpointsPath, memoryPath, openCheckpoints, openDatabase, openForReading } from "./database.ts";
import { readStandingOrders } from "./limits.ts";
import { standingOrdersIn } from "./standing-orders.ts";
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

it("keeps a summary of format 1 as it was, with the new figures unknown", () => {
  const path = memoryPath(folder());
  const row = [1, 7, 9000, 99, 12, 3, 40, 8000, 500, 7500, 480, "{}", "Notes.", "{}", 1234];
  const old = new Sqlite(path).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  old.prepare(`INSERT INTO turn_summary VALUES (${row.map(() => "?")})`).run(row);
  old.close();
  const db = openDatabase(path);
  expect(db.prepare("SELECT * FROM turn_summary").raw().all()).toEqual([[...row, null, null]]);
  db.close();
});

/** Lets a player start on the file just after its format has been read for the `nth` time. */
function startPlayerAfterRead(path, nth) {
  const { pragma } = Sqlite.prototype;
  let reads = 0;
  const spy = vi.spyOn(Sqlite.prototype, "pragma").mockImplementation(function (text, options) {
    const result = pragma.call(this, text, options);
    if (text === "user_version" && ++reads === nth) openDatabase(path).close();
    return result;
  });
  onTestFinished(() => spy.mockRestore());
}

it.each([
  ["a reader", 0, 1, standingOrdersIn],
  ["a reader", 1, 1, standingOrdersIn],
  ["a reader", 1, 2, standingOrdersIn],
  ["a writer", 0, 1, (path) => readStandingOrders(openDatabase(path))],
  ["a writer", 0, 2, (path) => readStandingOrders(openDatabase(path))],
  ["a writer", 1, 2, (path) => readStandingOrders(openDatabase(path))],
])("%s opens a file of format %i that a player migrates after read %i", (_, format, nth, readOrders) => {
  const path = memoryPath(folder());
  const setUp = [
    "PRAGMA journal_mode = WAL",
    ...MIGRATIONS.slice(0, format),
    `PRAGMA user_version = ${format}`,
  ];
  new Sqlite(path).exec(setUp.join(";")).close();
  startPlayerAfterRead(path, nth);
  expect(readOrders(path)).toEqual(NO_ORDERS);
  expect(openForReading(path).pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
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

it.each([
  ["no database", () => "hello, ".repeat(500)],
  ["cut short", (bytes) => bytes.subarray(0, 10_000)],
  ["damaged inside", (bytes) => bytes.fill(0xff, 20_000, 30_000)],
])("sets aside checkpoints that are %s, and starts new ones", (_, damage) => {
  const path = checkpointsPath(folder());
  openDatabase(path).close();
  writeFileSync(path, damage(readFileSync(path)));
  const [before, told] = [readFileSync(path), []];
  openCheckpoints(path, (newPath) => told.push(newPath))
    .exec("CREATE TABLE checkpoints (id)")
    .close();
  expect(told).toEqual([`${path}.damaged`]);
  expect(readFileSync(told[0]).equals(before)).toBe(true);
  openCheckpoints(path, expect.fail).exec("SELECT id FROM checkpoints").close();
});

/** Root may write anywhere, so it looks as another user. */
function withMode(path, mode, look) {
  const isRoot = process.geteuid() === 0;
  chmodSync(path, mode);
  if (isRoot) process.seteuid(65_534);
  try {
    look();
  } finally {
    if (isRoot) process.seteuid(0);
    chmodSync(path, 0o700);
  }
}

it.each([0o555, 0o000])("does not blame a sound database for a folder of mode %i", (mode) => {
  const dir = folder();
  lockDataDir(dir).release();
  for (const path of [memoryPath(dir), checkpointsPath(dir)]) openDatabase(path).close();
  for (const name of readdirSync(dir)) chmodSync(join(dir, name), 0o444);
  const advice = /^(?!.*Move it away).*Run as the user who owns/;
  withMode(dir, mode, () => {
    expect(() => lockDataDir(dir)).toThrow(advice);
    expect(() => openForReading(memoryPath(dir))).toThrow(advice);
    expect(() => openDatabase(memoryPath(dir))).toThrow(advice);
    expect(() => openCheckpoints(checkpointsPath(dir), expect.fail)).toThrow(advice);
  });
});

const modeOf = (...path) => (statSync(join(...path)).mode & 0o777).toString(8);

it("makes a data folder that only its owner can read", () => {
  const dir = join(folder(), "data");
  const [lock, db] = [lockDataDir(dir), openDatabase(memoryPath(dir))];
  expect(modeOf(dir)).toBe("700");
  expect(readdirSync(dir).map((name) => modeOf(dir, name))).toEqual(["600", "600", "600", "600"]);
  db.close();
  lock.release();
});

it.each([
  ["that every user could read", 0o755, [], "700"],
  ["that is shared with a group", 0o770, [], "770"],
  ["that holds other things", 0o755, ["notes.txt"], "755"],
])("closes its own files in a folder %s", (_, mode, others, expected) => {
  const dir = folder();
  chmodSync(dir, mode);
  mkdirSync(join(dir, "recordings"));
  for (const name of ["memory.sqlite", ...others]) writeFileSync(join(dir, name), "");
  for (const name of readdirSync(dir)) chmodSync(join(dir, name), name === "recordings" ? 0o755 : 0o644);
  lockDataDir(dir).release();
  expect([modeOf(dir), modeOf(dir, "memory.sqlite"), modeOf(dir, "recordings")]).toEqual([
    expected,
    "600",
    "700",
  ]);
  for (const name of others) expect(modeOf(dir, name)).toBe("644");
});

it("lets one player hold a folder at a time", () => {
  const path = folder();
  const lock = lockDataDir(path);
  expect(() => lockDataDir(path)).toThrow(/Another player/);
  lock.release();
  lockDataDir(path).release();
});
