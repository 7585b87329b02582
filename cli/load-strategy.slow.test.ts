import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { auditsOf } from "../evals/arena/rules/results.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { eventually, scratchFolder, settingsFor, start } from "./testing/run.ts";

it.each([
  ["loops for ever", "for (;;);", /gave no answer to plan in 1500 ms/],
  [
    "rejects a promise",
    "Promise.reject(new Error('stray')); return { menu: [], bids: [] };",
    /unhandled: stray/,
  ],
])("serves the turn, says why and stops on SIGTERM, with a strategy that %s", async (_, body, reason) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "mine.mjs"), `export default { plan() { ${body} } };`);
  const phaseMs = { speaking: 8000, closed_bid: 4000, waiting: 4000, serving: 30_000 };
  const arena = await serveArena({ turns: 2, phaseMs, readsPerSecond: 100 });
  onTestFinished(arena.close);
  const { child, output, done } = start(["play"], { ...settingsFor(arena), STRATEGY: "mine.mjs" }, folder);

  await eventually(() => expect(auditsOf(arena.game, 1)[0].served).toBeGreaterThan(0));
  expect(output.stderr).toMatch(/adaptive plays turn 1 in place of mine/);
  expect(output.stderr).toMatch(reason);
  child.kill("SIGTERM");
  expect((await done).code).toBe(0);
});
