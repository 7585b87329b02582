import { uniq } from "es-toolkit";
import { expect, it } from "vitest";
import { auditsOf } from "../evals/arena/rules/results.ts";
import { createArena } from "../evals/arena/server/arena.ts";
import { UNHURRIED } from "../evals/arena/testing/play.ts";
import { behindSdk } from "../evals/arena/testing/sdk-front.ts";
import { playTurnByHand } from "./studio/testing/live.ts";
import { run, settingsFor, start } from "./testing/run.ts";

it("serves every order in stock through @modelcontextprotocol/sdk 1.22, and doctor finds its tools", async () => {
  const arena = await behindSdk(createArena({ speed: 10, turns: 2, phaseMs: UNHURRIED }));
  expect((await run(["doctor"], settingsFor(arena))).stdout).toMatch(/ok +tools +all 9 are as expected/);

  const { output } = start(["play"], settingsFor(arena));
  for (const turn of [1, 2]) await playTurnByHand(arena, () => output.stderr, turn);

  const audits = auditsOf(arena.game, 1);
  expect(audits).toHaveLength(2);
  for (const { served, ordersInStock, wrongDish, surplusPlates } of audits) {
    expect(ordersInStock).toBeGreaterThan(10);
    expect(served).toBeGreaterThanOrEqual(ordersInStock);
    expect([wrongDish, surplusPlates]).toEqual([0, 0]);
  }
  expect(uniq(arena.seen.map(({ status }) => status)).sort()).toEqual([200, 202]);
});
