import { range } from "es-toolkit";
import { expect, it } from "vitest";
import { PAST_TURNS_KEPT, runOnThreads } from "./run.ts";

it("keeps the turn lane's threads of past turns, within the bound", async () => {
  const threads = new Set();
  let turn;
  const run = runOnThreads(
    async (thread) => {
      threads.add(thread);
      return { followUps: [], clock: { game: 1, turn } };
    },
    async (outdated) => {
      for (const thread of outdated([...threads])) threads.delete(thread);
    },
  );
  for (turn of range(1, 31)) for (const lane of ["phase", "turn", "orders"]) await run(lane, []);
  const turnsOf = (lane) =>
    [...threads].filter((name) => name.endsWith(lane)).map((name) => Number(/turn-(\d+)/.exec(name)[1]));
  expect(turnsOf("/turn")).toEqual(range(30 - PAST_TURNS_KEPT.turn, 31));
  expect(turnsOf("/orders")).toEqual([28, 29, 30]);
});
