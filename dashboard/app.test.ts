import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { TABLE_SCHEMAS } from "../memory/tables/tables.ts";
import { createApp } from "./app.ts";
import { createFolder, FORMULA, storeTurns } from "./testing/stored-game.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const app = createApp(folder.archive, "dashboard/web");
  const get = (path: string, host = "localhost:4114") => app.request(path, { headers: { host } });
  const csv = async (path: string) =>
    parse<Record<string, string>>(await (await get(`/export/${path}`)).text(), { columns: true });
  return { folder, app, get, csv };
}

test("it starts before any game, and picks one up when it appears", async () => {
  const { folder, get } = setUp();
  expect(await (await get("/api/view")).json()).toMatchObject({ games: [], game: null });
  storeTurns(folder.start().game);
  expect(await (await get("/api/view")).json()).toMatchObject({ game: { gameId: 1, turn: 4 } });
});

test("it answers only to a loopback name, under a strict policy, and takes no write", async () => {
  const { app, get } = setUp();
  for (const host of ["127.0.0.1:4114", "LOCALHOST", "[::1]:9000"])
    expect((await get("/", host)).status).toBe(200);
  for (const host of ["example.com", "localhost.example.com", "127.0.0.1.example.com:4114", ""]) {
    for (const path of ["/", "/api/view", "/export/board"]) expect((await get(path, host)).status).toBe(403);
  }
  const policy = (await get("/")).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self'");
  expect((await app.request("/api/view", { method: "POST", headers: { host: "localhost" } })).status).toBe(
    404,
  );
});

test.each([
  ["/api/view?turn=last", 400, "The turn in the address must be a whole number."],
  ["/api/view?turn=999", 400, "There is no turn 999 in game 1"],
  ["/api/view?game=9", 400, "There is no game 9"],
  ["/export/deals?game=9", 400, "There is no game 9"],
  ["/export/constructor", 404, "There is no such table"],
])("%s is refused with its cause", async (path, status, cause) => {
  const { folder, get } = setUp();
  folder.start();
  const response = await get(path);
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(cause)]);
});

test("every table exports whole or by turn, and a loss stays a number", async () => {
  const { folder, csv } = setUp();
  const { game } = folder.start();
  storeTurns(game);
  game.tables.turn_summary.put({ ...game.tables.turn_summary.find({ turnId: 2 })[0]!, margin: -70 });
  for (const name of Object.keys(TABLE_SCHEMAS))
    expect(await csv(name), name).toHaveLength(game.tables[name].count());
  expect(await csv("turn_summary?turn=2")).toMatchObject([{ turn_id: "2", margin: "-70" }]);
  expect(await csv("messages_log?turn=1")).toMatchObject([{ text: `'${FORMULA}` }]);
});

test("false differs from unknown, a turn's intolerances are those learned in it, and ids may jump", async () => {
  const { folder, csv } = setUp();
  const { tables, service } = folder.start().game;
  const ticket = service.addTicket("Ada", "soup");
  const paid = [true, false, null];
  tables.service_log.putAll(paid.map((paid, index) => ({ ...ticket, turnId: 1e9 * index, paid })));
  expect((await csv("service_log")).map((row) => row.paid)).toEqual(["1", "0", ""]);

  const known = { clientId: "7", clientName: "Ada", confidence: "high", source: "info" };
  tables.known_intolerances.putAll(
    [1, 2].map((turn) => ({ ...known, ingredient: `${turn}`, learnedAtTurn: turn })),
  );
  expect(await csv("known_intolerances?turn=2")).toMatchObject([{ ingredient: "2" }]);
});

test("any text comes back whole, in a cell that is never a formula", async () => {
  const { folder, csv } = setUp();
  const { game } = folder.start();
  const texts = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n",; aè'), maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      game.tables.messages_log.remove();
      game.mail.log([{ counterpartId: 2, counterpartName: "", direction: "IN", text, verdict: "spam" }]);
      const [row] = await csv("messages_log");
      expect([text, `'${text}`]).toContain(row!.text);
      expect(row!.text).not.toMatch(/^[=+\-@\t\r]/);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("an export lets other work run between its turns", async () => {
  const { folder, get } = setUp();
  storeTurns(folder.start().game);
  const order: string[] = [];
  setImmediate(() => order.push("other work"));
  await (await get("/export/intel_competitor_menus")).text();
  order.push("export");
  expect(order).toEqual(["other work", "export"]);
});
