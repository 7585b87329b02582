import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "./testing/run.ts";

const ARENA = [...CLI, "arena", "--port", "0"];

test("prints each seat's settings, plays them a turn, and ends on a signal with the results", async () => {
  const child = spawn(process.execPath, [...ARENA, ..."--json --seats 2 --turns 1 --speed 2000".split(" ")]);
  onTestFinished(() => void child.kill());
  const exit = once(child, "exit");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => JSON.parse((await lines.next()).value);

  const { seats } = await nextLine();
  const hearTurn = async ({ GAME_URL, GAME_API_KEY, RESTAURANT_ID }) => {
    const { body } = await fetch(`${GAME_URL}/events/${RESTAURANT_ID}`, {
      headers: { "x-api-key": GAME_API_KEY },
    });
    let heard = "";
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      heard += text;
      if (heard.includes('"stopped"')) break;
    }
    return heard;
  };
  for (const heard of await Promise.all(seats.map(hearTurn))) expect(heard).toContain("game_started");
  child.kill("SIGINT");
  const { standings, audits } = await nextLine();
  expect(standings).toHaveLength(26);
  expect(audits).toMatchObject({ 1: [{ turn: 1 }], 2: [{ turn: 1 }] });
  expect(await exit).toEqual([0, null]);
}, 60_000);

test.each([
  [["--switch", "colour=red"], "mealsLagMs"],
  [["--recipes", "none.json"], "Cannot read none.json"],
])(
  "%j fails with its cause",
  (args, cause) => {
    const { status, stderr } = spawnSync(process.execPath, [...ARENA, ...args], { encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  },
  60_000,
);
