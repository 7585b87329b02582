import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, storeTurns } from "../dashboard/testing/stored-game.ts";
import { lockDataDir } from "../memory/data-folder.ts";
import { memoryPath, openDatabase } from "../memory/database.ts";
import { addGame } from "../memory/games.ts";
import { createTables, TABLE_SCHEMAS } from "../memory/tables/tables.ts";
import { CLI } from "./testing/run.ts";

const MCP = [...CLI, "mcp"];

function dataDir() {
  const dir = mkdtempSync(join(tmpdir(), "opuscoli-mcp-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

/** Holds the folder and the database open, as a running player does. */
function playIn(dir: string) {
  const [lock, db] = [lockDataDir(dir), openDatabase(memoryPath(dir))];
  onTestFinished(() => {
    db.close();
    lock.release();
  });
  return (gameId: number, balance: number) => {
    addGame(db, { gameId, server: "http://arena", restaurantId: 14, timestamp: 0 });
    const tables = createTables(db, gameId, (error) => expect.fail(error.message));
    const standing = { turnId: 3, restaurantId: 14, name: "Opuscoli", balance, reputation: 100 };
    tables.intel_rankings.put({ ...standing, rank: 1 });
    tables.intel_restaurant_snapshots.putAll(
      [true, false].map((isOpen) => {
        return { ...standing, stage: isOpen ? "service" : "closing", isOpen, menuSize: 9, mealsRead: false };
      }),
    );
    return tables;
  };
}

async function attach(dir: string, ...args: string[]) {
  const client = new Client({ name: "test", version: "1" });
  const env = { OPUSCOLI_DATA_DIR: dir, GAME_URL: "not needed, and so not checked" };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [...MCP, ...args], env }));
  onTestFinished(() => client.close());
  const list = await client.listTools();
  const tools = list.tools.map(({ name }) => name);
  return { list, tools, call: (name: string, args = {}) => client.callTool({ name, arguments: args }) };
}

test("a client reads every table beside a player, from before the first game to after a reset", async () => {
  const dir = dataDir();
  const { list, tools, call } = await attach(dir);
  expect(Buffer.byteLength(JSON.stringify(list))).toBeLessThan(15_000);
  const readers = Object.keys(TABLE_SCHEMAS).map((name) => `read_${name}`);
  expect(tools).toEqual([...readers, "describe_game", "list_games", "explain", "query_sql"]);
  expect(await call("describe_game")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("no game") }],
  });

  const start = playIn(dir);
  start(1, 500);
  for (const name of readers) expect((await call(name)).isError, name).toBeFalsy();
  const closed = await call("read_intel_restaurant_snapshots", {
    where: { isOpen: false },
    fields: ["stage"],
  });
  expect(closed.structuredContent).toEqual({ rows: [{ stage: "closing" }], total: 1, nextOffset: null });
  for (const bad of [{ where: { turn_id: 3 } }, { orderBy: "rank; --" }, { limit: 0 }]) {
    expect((await call("read_intel_rankings", bad)).isError).toBe(true);
  }

  start(2, 900);
  expect((await call("list_games")).structuredContent).toMatchObject({
    games: [{ gameId: 2 }, { gameId: 1 }],
  });
  expect((await call("describe_game")).structuredContent).toMatchObject({ standings: [{ balance: 900 }] });
  expect((await call("describe_game", { game: 1 })).structuredContent).toMatchObject({
    standings: [{ balance: 500 }],
  });
});

test("one call answers a question, by an explanation or by SQL over one game", async () => {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const memory = folder.start();
  storeTurns(memory.game, { orders: 30 });
  memory.startNewGame();
  storeTurns(memory.game, { orders: 6 });
  const { call } = await attach(folder.dir);
  const sql =
    "SELECT interpreted_dish AS dish, sum(price) FROM service_log WHERE served GROUP BY 1 ORDER BY 2 DESC;";
  const { columns, rows } = (await call("query_sql", { sql })).structuredContent;
  expect([columns, rows[0]]).toEqual([
    ["dish", "sum(price)"],
    [expect.stringMatching(/^Dish 1/), 8 * 410],
  ]);
  expect((await call("explain")).structuredContent.bestDishes[0]).toMatchObject({
    dish: rows[0][0],
    revenue: 6 * 410,
  });
  expect((await call("explain", { game: 1, turn: 2 })).structuredContent).toMatchObject({
    result: { orders: 30 },
  });
  expect(await call("explain", { turn: 99 })).toMatchObject({ isError: true });
});

test("a role gets its own tools, and writes to the chosen game only when allowed", async () => {
  const dir = dataDir();
  const start = playIn(dir);
  const [first, second] = [start(1, 500), start(2, 900)];
  expect((await attach(dir, "--role", "maitre")).tools).toEqual([
    "read_service_log",
    "read_known_intolerances",
  ]);

  const { tools, call } = await attach(dir, "--role", "brigata", "--write", "--game", "1");
  expect(tools).toEqual(["write_service_log", "write_known_intolerances"]);
  const client = { clientId: "7", clientName: "Ada" };
  const rows = [{ ...client, ingredient: "Sale", confidence: "high", learnedAtTurn: 1, source: "info" }];
  expect((await call("write_known_intolerances", { rows })).structuredContent).toEqual({ written: 1 });
  expect([first.known_intolerances.find(), second.known_intolerances.find()]).toEqual([rows, []]);
});

test("an unknown game or a foreign file is refused in one line", () => {
  const run = (dir: string, ...args: string[]) =>
    spawnSync(process.execPath, [...MCP, ...args], { env: { OPUSCOLI_DATA_DIR: dir }, encoding: "utf8" });
  const [played, foreign] = [dataDir(), dataDir()];
  playIn(played)(1, 500);
  writeFileSync(memoryPath(foreign), "not a database, but long enough to have a header");
  expect(run(played, "--game", "4")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: There is no game 4 .*\n$/),
  });
  expect(run(foreign)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot use .*\n$/),
  });
});
