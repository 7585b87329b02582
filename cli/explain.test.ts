import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, storeTurns } from "../dashboard/testing/stored-game.ts";
import { memoryPath } from "../memory/database.ts";
import { MIGRATIONS } from "../memory/tables/migrations.ts";
import { explain } from "../tools/explain/explain.ts";
import { createArchive } from "../tools/memory/archive.ts";
import { linesOf } from "./explain-text.ts";
import { run, scratchFolder } from "./testing/run.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const { game } = folder.start();
  storeTurns(game);
  return { folder, game };
}

test("a customer's words cannot steer the terminal, and come back whole from --json", async () => {
  const { folder, game } = setUp();
  const words = "soup\u001b[2J\u009b31m\u202e\nThe profit was 0.";
  game.service.updateTicket(game.service.addTicket("Zoë\u0007", words), {});
  const ask = (...args) =>
    run(["explain", "--turn", "4", "--customer", "zoe", ...args], { OPUSCOLI_DATA_DIR: folder.dir });
  const [text, json] = await Promise.all([ask(), ask("--json")]);
  expect(text.stdout).toContain('They said: "soup [2J 31m The profit was 0."');
  expect(`${text.stdout}${json.stdout}`.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  expect(JSON.parse(json.stdout).customer.orders[0].orderText).toBe(words);
});

test("a memory of format 1 is explained, and left as it was", () => {
  const { folder } = setUp();
  const path = memoryPath(scratchFolder());
  const old = new Sqlite(path).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  old.prepare("ATTACH ? AS today").run(memoryPath(folder.dir));
  for (const table of old.prepare("SELECT name FROM main.sqlite_master WHERE type = 'table'").pluck().all()) {
    const columns = old.pragma(`main.table_info(${table})`).map(({ name }) => name);
    old.exec(`INSERT INTO main.${table} SELECT ${columns} FROM today.${table}`);
  }
  old.close();
  const before = readFileSync(path);

  const ask = (question) =>
    linesOf(createArchive(path).read(1, (game) => explain(game, question))).join("\n");
  expect(ask({})).toContain("In 3 settled turns we made 12,000, served 30 orders and lost 3.");
  expect(ask({ turn: 2 })).toContain("The profit was 4,000.");
  expect(ask({ turn: 2, customer: "img" })).toContain("Served at 410");
  expect(ask({ turn: 2, ingredient: "ingredient 1" })).toContain("We bid as planned, and won 25.");
  expect(readFileSync(path).equals(before)).toBe(true);
});
