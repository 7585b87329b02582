import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { auditsOf } from "../evals/arena/rules/results.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { UNHURRIED } from "../evals/arena/testing/play.ts";
import { playTurnByHand } from "./studio/testing/live.ts";
import { scratchFolder, settingsFor, start } from "./testing/run.ts";

it.each([
  ["loops for ever", "for (;;);", {}, /gave no answer to plan in 1500 ms/],
  [
    "rejects a promise",
    "Promise.reject(new Error('stray')); return { menu: [], bids: [] };",
    { STRATEGY_TIMEOUT_MS: "60000" },
    /unhandled: stray/,
  ],
])(
  "serves the turn, says why and stops on SIGTERM, with a strategy that %s",
  async (_, body, env, reason) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "mine.mjs"), `export default { plan() { ${body} } };`);
    const arena = await serveArena({ turns: 1, speed: 30, phaseMs: UNHURRIED });
    onTestFinished(arena.close);
    const { child, output, done } = start(
      ["play"],
      { ...settingsFor(arena), STRATEGY: "mine.mjs", ...env },
      folder,
    );

    await playTurnByHand(arena, () => output.stderr);
    expect(auditsOf(arena.game, 1)[0].served).toBeGreaterThan(0);
    expect(output.stderr).toMatch(/adaptive plays turn 1 in place of mine/);
    expect(output.stderr).toMatch(reason);
    child.kill("SIGTERM");
    expect((await done).code).toBe(0);
  },
);
