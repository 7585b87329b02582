import { join } from "node:path";
import { expect, test } from "vitest";
import { classic } from "../../strategy/classic.ts";
import { readRecording } from "./recording.ts";
import { replayRecording } from "./replay.ts";
import { replay } from "./testing/record.ts";

// Release 0.1.0 recorded this arena game. A strategy changes what is planned, but not how these orders are served.
const FILE = join(import.meta.dirname, "testing/format-1.jsonl.br");

test("a recording of format 1 replays, and its customers and rivals get the same answers", async () => {
  expect(readRecording(FILE, expect.unreachable)[0].header.version).toBe(1);
  const { turns } = await replay(FILE, classic);
  expect(turns.map(({ turn, orders, served }) => [turn, orders, served])).toEqual([
    [1, 19, 18],
    [2, 16, 15],
    [3, 20, 20],
  ]);
  const kinds = turns.flatMap(({ differences }) => differences.map(({ kind }) => kind));
  for (const kind of ["order", "cook", "serve", "verdict"]) expect(kinds).not.toContain(kind);
});

test("a replay that is stopped reports the turns that are done, and no later ones", async () => {
  let turnsBegun = 0;
  const options = { goesOn: () => ++turnsBegun < 3 };
  const { turns } = await replayRecording(
    readRecording(FILE, expect.unreachable),
    async () => classic,
    options,
  );
  expect(turns.at(-1)).toMatchObject({ turn: 1, orders: 19, served: 18 });
});
