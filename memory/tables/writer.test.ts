import Sqlite from "better-sqlite3";
import { range } from "es-toolkit";
import fc from "fast-check";
import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../cli/testing/run.ts";
import { memoryPath, neverWaitForLocks, openDatabase } from "../database.ts";
import { listGames } from "../games.ts";
import { openMemory } from "../memory.ts";
import { createTables } from "./tables.ts";

/** The player's tables, and another program's connection to the same file. */
function setUp() {
  vi.useFakeTimers();
  const path = memoryPath(scratchFolder());
  const [db, other, failures] = [openDatabase(path), new Sqlite(path), []];
  neverWaitForLocks(db);
  onTestFinished(() => {
    vi.useRealTimers();
    db.close();
    other.close();
  });
  const tables = createTables(db, 1, (error) => failures.push(error.code));
  return { db, other, failures, tables, stored: createTables(other, 1, expect.fail) };
}

const menus = (count) =>
  range(count).map((id) => ({ turnId: 1, restaurantId: id, dish: "Soup ".repeat(20), price: 9 }));

const LETTER = {
  turnId: 1,
  counterpartName: "R",
  direction: "in",
  text: "Hi",
  verdict: "spam",
  timestamp: 0,
};

/** Returns whether it ran to its end. */
function storeSurvey(tables, rows) {
  return tables.atomically(() => {
    tables.board.put({ key: "surveyed", value: true });
    tables.atomically(() => tables.intel_competitor_menus.putAll(rows));
    tables.board.put({ key: "after", value: true });
    return true;
  });
}

const counts = ({ board, intel_competitor_menus }) => [board.count(), intel_competitor_menus.count()];

it("stores none of a change when one row in a nested write is refused", () => {
  const { tables, stored, failures } = setUp();
  expect(storeSurvey(tables, menus(1179).with(100, { ...menus(1)[0], price: Number.NaN }))).toBe(true);
  vi.runAllTimers();
  expect([counts(tables), counts(stored)]).toEqual([
    [0, 0],
    [0, 0],
  ]);
  expect(failures).toEqual(["SQLITE_CONSTRAINT_NOTNULL"]);
});

it("stores none of a change on a full disk, and all of it once there is room", () => {
  const { db, tables, stored, failures } = setUp();
  db.pragma(`max_page_count = ${db.pragma("page_count", { simple: true }) + 3}`);
  expect(storeSurvey(tables, menus(1179))).toBe(true);
  vi.advanceTimersByTime(1000);
  expect([counts(tables), counts(stored), failures[0]]).toEqual([[2, 1179], [0, 0], "SQLITE_FULL"]);
  db.pragma("max_page_count = 100000");
  vi.runAllTimers();
  expect([counts(tables), counts(stored)]).toEqual([
    [2, 1179],
    [2, 1179],
  ]);
});

it("starts a game, and never waits, while another writer holds the file", () => {
  const { db, other } = setUp();
  db.pragma("busy_timeout = 5000");
  other.exec("BEGIN EXCLUSIVE");
  const memory = openMemory(db, { server: "s", restaurantId: 7 }, pino({ level: "silent" }));
  for (const turnId of range(5))
    memory.game.tables.intel_competitor_menus.putAll(menus(1000).map((row) => ({ ...row, turnId })));
  expect(db.pragma("busy_timeout", { simple: true })).toBeLessThan(5);
  expect(memory.game.tables.unstoredRows()).toBe(5001);
  other.exec("COMMIT");
  vi.runAllTimers();
  expect(listGames(other)).toMatchObject([{ gameId: 1, restaurantId: 7 }]);
  expect(other.prepare("SELECT count(*) FROM intel_competitor_menus").pluck().get()).toBe(5000);
});

it("reads and ends as if there were no other writer, whenever one takes and drops the lock", () => {
  const { other, tables, stored } = setUp();
  const alone = createTables(openDatabase(":memory:"), 1, expect.fail);
  const key = fc.constantFrom("a", "b", "c");
  const change = fc.oneof(
    fc.tuple(key, fc.nat(9)).map(
      ([key, value]) =>
        (tables) =>
          tables.board.put({ key, value }),
    ),
    key.map((key) => (tables) => tables.board.remove({ key })),
    key.map((key) => (tables) => tables.board.put({ key, value: tables.board.count() })),
    fc.nat(2).map((counterpartId) => (tables) => tables.messages_log.put({ ...LETTER, counterpartId })),
    fc.constant(() => expect.fail("a fault in the change")),
  );
  const contents = ({ board, messages_log }) => [board.find(), messages_log.find()];
  const apply = (tables, changes) => {
    try {
      tables.atomically(() => changes.map((change) => change(tables)));
    } catch (error) {
      expect(error.message).toBe("a fault in the change");
    }
  };
  const step = fc.oneof(fc.constantFrom("toggle", "wait", "read"), fc.array(change, { maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 20, size: "max" }), (steps) => {
      for (const step of steps) {
        if (step === "toggle") other.exec(other.inTransaction ? "COMMIT" : "BEGIN IMMEDIATE");
        else if (step === "wait") vi.advanceTimersByTime(200);
        else if (step === "read") expect(contents(tables)).toEqual(contents(alone));
        else for (const each of [tables, alone]) apply(each, step);
      }
      if (other.inTransaction) other.exec("COMMIT");
      vi.runAllTimers();
      expect(contents(stored)).toEqual(contents(alone));
      expect(tables.unstoredRows()).toBe(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});
