import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { delay } from "es-toolkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { seatOrder } from "../evals/arena/rules/crowd.ts";
import { teamOf } from "../evals/arena/rules/table.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { EMPTY_STREET } from "../evals/testing/service.ts";
import { BY_HAND, endPhase } from "./studio/testing/live.ts";
import { eventually, run, scratchFolder, settingsFor, start } from "./testing/run.ts";

/** An arena whose phases end when the test says, and a folder to play on it from. */
async function setUp() {
  const arena = await serveArena({ ...EMPTY_STREET, ...BY_HAND, start: "connected" });
  onTestFinished(arena.close);
  const folder = scratchFolder();
  function play(env = {}) {
    const player = start(["play"], { ...settingsFor(arena), STRATEGY: "classic", ...env }, folder);
    const logs = (text) => eventually(() => expect(player.output.stderr).toContain(text));
    function nextPhaseBrings(text) {
      endPhase(arena);
      return logs(text);
    }
    return { ...player, logs, nextPhaseBrings };
  }
  async function serveTwo() {
    endPhase(arena);
    for (const dish of ["Slow Stew", "Quick Toast"]) arena.act((game) => seatOrder(game, 1, { dish }));
    await eventually(() => expect(teamOf(arena.game, 1).audit.served).toBe(2));
  }
  return { arena, folder, play, serveTwo, file: (name) => join(folder, "data", name) };
}

it("plays a turn while another writer holds both databases, and stores it as it stops", async () => {
  const { arena, play, serveTwo, file } = await setUp();
  const player = play();
  await player.logs("planned the turn");
  const others = ["memory.sqlite", "checkpoints.sqlite"].map((name) =>
    new Sqlite(file(name)).exec("BEGIN EXCLUSIVE"),
  );
  await player.nextPhaseBrings("placed the bids");
  await player.nextPhaseBrings("the menu is ready");
  await serveTwo();
  await player.nextPhaseBrings("the turn is over");
  const books = others[0].prepare("SELECT dishes_served, balance FROM turn_summary").raw();
  expect(books.all()).toEqual([]);

  player.child.kill("SIGTERM");
  await delay(500);
  for (const other of others) other.exec("COMMIT");
  expect((await player.done).code).toBe(0);
  expect(books.all()).toEqual([[2, teamOf(arena.game, 1).balance]]);
  expect(others[0].prepare("SELECT sum(served) FROM service_log").pluck().get()).toBe(2);
});

it.each([
  ["the file", (path) => writeFileSync(path, readFileSync(path).fill(0xff, 0, 8192)), "set aside"],
  [
    "each row",
    (path) => new Sqlite(path).exec("UPDATE checkpoints SET checkpoint = '{'").close(),
    "cannot use the checkpoints",
  ],
])("finishes the turn when %s of the checkpoints is damaged after the bids", async (_, damage, warning) => {
  const { arena, play, serveTwo, file } = await setUp();
  const first = play();
  await first.logs("planned the turn");
  await first.nextPhaseBrings("placed the bids");
  first.child.kill("SIGTERM");
  await first.done;
  damage(file("checkpoints.sqlite"));

  endPhase(arena);
  const second = play();
  await second.logs(warning);
  await second.logs("the menu is ready");
  await serveTwo();
  await second.nextPhaseBrings("the turn is over");
});

/** Listens as systemd does. Node has no socket of this kind. */
const WATCHDOG = `
import socket, sys
server = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
server.bind(sys.argv[1])
print("ready", flush=True)
while True:
    print(server.recv(4096).decode(), flush=True)
`;

it("is healthy, and feeds systemd's watchdog, only while its event loop turns", async () => {
  const { folder, play } = await setUp();
  const NOTIFY_SOCKET = join(folder, "notify");
  const watchdog = spawn("python3", ["-c", WATCHDOG, NOTIFY_SOCKET]);
  onTestFinished(() => void watchdog.kill());
  let heard = "";
  watchdog.stdout.on("data", (text) => {
    heard += text;
  });
  await eventually(() => expect(heard).toContain("ready"));
  const health = () => run(["health"], {}, folder);
  const pings = () => heard.split("WATCHDOG=1").length - 1;

  const player = play({ NOTIFY_SOCKET, WATCHDOG_USEC: "3000000", PATH: process.env.PATH });
  await eventually(() => expect(pings()).toBeGreaterThan(1));
  expect(await health()).toMatchObject({ code: 0, stdout: "The player is well.\n" });

  player.child.kill("SIGSTOP");
  await delay(21_000);
  expect(await health()).toMatchObject({ code: 1, stdout: expect.stringContaining("it is wedged") });
  const before = pings();
  player.child.kill("SIGCONT");
  await eventually(() => expect(pings()).toBeGreaterThan(before));
  await eventually(async () => expect((await health()).code).toBe(0));

  player.child.kill("SIGTERM");
  expect((await player.done).stderr).not.toContain("cannot report");
  expect(await health()).toMatchObject({ code: 1, stdout: expect.stringContaining("No player") });
});

it("has a unit file that systemd accepts", () => {
  const verify = "systemd-analyze verify --recursive-errors=no deploy/opuscoli.service 2>&1";
  expect(execFileSync("sh", ["-c", verify], { encoding: "utf8" })).toBe("");
});

describe.each([
  ["600 MB", (path) => truncateSync(path, 600 * 2 ** 20), /larger than \d+ MB/],
  [
    "deep nesting",
    (path) => writeFileSync(path, "[".repeat(1e6) + "]".repeat(1e6)),
    /nested deeper than|Cannot load the strategy/,
  ],
])("a file of %s", (_, fill, cause) => {
  it.each([
    ["demo --recipes FILE", "recipes.json"],
    ["arena --port 0 --recipes FILE", "recipes.json"],
    ["eval tournament --recipes FILE", "recipes.json"],
    ["eval tournament --strategy FILE", "mine.mjs"],
    ["eval orders FILE", "cases.jsonl"],
    ["eval replay FILE", "game.jsonl"],
    ["eval replay saved", "saved/recipes.json"],
    ["eval forecast saved --recipes FILE", "recipes.json"],
    ["eval compare classic adaptive --on FILE", "game.jsonl"],
    ["eval case FILE --turn 1", "game.jsonl"],
    ["eval gate saved", "saved/turn-1.case.json"],
    ["set strategy FILE", "mine.mjs"],
  ])("is refused in one true line by %s", async (command, name) => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "saved"));
    writeFileSync(join(folder, name), "");
    fill(join(folder, name));
    const { code, stderr } = await run(command.replace("FILE", name).split(" "), {}, folder);
    expect(stderr).toMatch(cause);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^(warning: .*\n)?error: .*\n$/),
    });
  });
});
