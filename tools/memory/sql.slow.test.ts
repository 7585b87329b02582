import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, storeTurns } from "../../dashboard/testing/stored-game.ts";
import { runSql } from "./sql.ts";

const FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const { game } = folder.start();
  storeTurns(game);
  const query = (sql, signal = new AbortController().signal) =>
    runSql({ path: folder.archive.path, gameId: 1, sql }, signal);
  return { folder, game, query };
}

test.each([
  ["time", `${FOR_EVER} SELECT count(*) FROM n, service_log`],
  ["memory", `${FOR_EVER} SELECT randomblob(1e7) FROM n ORDER BY 1`],
])("a query that runs away with %s is stopped, while the player writes on", async (_, sql) => {
  const { folder, game, query } = setUp();
  let writes = 0;
  const player = setInterval(() => game.liveState.set({ balance: ++writes }), 10);
  await expect(query(sql)).rejects.toThrow("The query was stopped");
  clearInterval(player);
  expect(folder.archive.read(1, ({ tables }) => tables.board.find({ key: "balance" })[0].value)).toBe(writes);
});

test("a long result is cut, and says so", async () => {
  const { query } = setUp();
  expect(await query(`${FOR_EVER} SELECT i FROM n`)).toMatchObject({
    rows: { length: 200 },
    truncated: true,
  });
  expect(await query(`${FOR_EVER} SELECT zeroblob(20000) FROM n`)).toMatchObject({
    rows: { length: 2 },
    truncated: true,
  });
  await expect(query("SELECT zeroblob(1e6)")).rejects.toThrow("One row is over");
});

test("only a read is run, and a mistake comes back in SQLite's words", async () => {
  const { folder, game, query } = setUp();
  const copy = join(folder.dir, "copy.sqlite");
  const writes = [
    "DELETE FROM main.recipes RETURNING name",
    `VACUUM INTO '${copy}'`,
    `ATTACH '${copy}' AS other`,
  ];
  for (const sql of writes) await expect(query(sql), sql).rejects.toThrow("Only a statement that reads");
  await expect(query("SELECT 1; DROP TABLE recipes")).rejects.toThrow("more than one statement");
  await expect(query("SELECT turnId FROM plates")).rejects.toThrow("no such column: turnId");
  expect([game.tables.recipes.count(), existsSync(copy)]).toEqual([4, false]);
});

test("a cancelled query makes way for the next", async () => {
  const { query } = setUp();
  await expect(query(`${FOR_EVER} SELECT count(*) FROM n`, AbortSignal.timeout(200))).rejects.toThrow();
  expect((await query("SELECT count(*) FROM turn_summary")).rows).toEqual([[3]]);
});
