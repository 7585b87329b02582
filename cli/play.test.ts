import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { seatOrder } from "../evals/arena/rules/crowd.ts";
import { teamOf } from "../evals/arena/rules/table.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { EMPTY_STREET } from "../evals/testing/service.ts";
import { BY_HAND, endPhase } from "./studio/testing/live.ts";
import { eventually, run, scratchFolder, settingsFor, start } from "./testing/run.ts";

async function patientArena() {
  const arena = await serveArena({ ...EMPTY_STREET, ...BY_HAND, start: "connected" });
  onTestFinished(arena.close);
  return { arena, nextPhase: () => endPhase(arena), us: () => teamOf(arena.game, 1) };
}

it("plays from a .env file, is alone in its folder, resumes after kill -9, and ends cleanly", async () => {
  const { arena, nextPhase, us } = await patientArena();
  const folder = scratchFolder();
  const lines = Object.entries({ ...settingsFor(arena), STRATEGY: "Classic" }).map((pair) => pair.join("="));
  writeFileSync(join(folder, ".env"), `\uFEFF${lines.join("\r\n\r\n")}\r\n`);

  const first = start(["play"], {}, folder);
  await eventually(() => expect(first.output.stderr).toContain("planned the turn"));
  expect(await run(["play"], {}, folder)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: Another player .*\n$/),
  });
  nextPhase();
  await eventually(() => expect(first.output.stderr).toContain("placed the bids"));
  nextPhase();
  await eventually(() => expect(first.output.stderr).toContain("the menu is ready"));
  nextPhase();

  const order = (name) => arena.act((game) => seatOrder(game, 1, { dish: name }));
  order("Slow Stew");
  await eventually(() => expect(us().audit.platesCooked).toBe(1));
  first.child.kill("SIGKILL");
  await first.done;
  order("Quick Toast");

  const second = start(["play"], {}, folder);
  await eventually(() => expect(us().audit.served).toBe(2));
  nextPhase();
  await eventually(() => expect(second.output.stderr).toContain("the turn is over"));
  second.child.kill("SIGTERM");
  const { code, stderr } = await second.done;
  expect(code).toBe(0);
  expect(us().audit).toMatchObject({ platesCooked: 2, wrongDish: 0 });
  const log = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(log).toContainEqual(expect.objectContaining({ turn: 1, served: 2, balance: us().balance }));

  const stored = readdirSync(join(folder, "data"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  expect([...stored, stderr].join()).not.toContain(arena.seats[0].key);
});

it.each([
  [{ GAME_API_KEY: "" }, /GAME_API_KEY not set/],
  [{ GAME_API_KEY: "wrong" }, /refused the key.*GAME_API_KEY/],
  [{ RESTAURANT_ID: "2" }, /RESTAURANT_ID/],
  [{ STRATEGY: "reckless" }, /no strategy "reckless"/],
])("ends with one line and code 1 for %j", async (change, error) => {
  const { arena } = await patientArena();
  const { code, stderr } = await run(["play"], { ...settingsFor(arena), ...change });
  expect({ code, lines: stderr.trim().split("\n") }).toEqual({
    code: 1,
    lines: [expect.stringMatching(error)],
  });
});
