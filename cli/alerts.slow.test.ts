import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { seatOrder } from "../evals/arena/rules/crowd.ts";
import { teamOf } from "../evals/arena/rules/table.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { EMPTY_STREET } from "../evals/testing/service.ts";
import { SECRET_PATH, startWebhook } from "../tools/alerts/testing/webhook.ts";
import { BY_HAND, endPhase } from "./studio/testing/live.ts";
import { eventually, run, scratchFolder, settingsFor, start } from "./testing/run.ts";

async function startPlayer(url, changes = []) {
  const arena = await serveArena({ ...EMPTY_STREET, ...BY_HAND, start: "connected", changes });
  onTestFinished(arena.close);
  const folder = scratchFolder();
  const settings = { ...settingsFor(arena), ALERT_WEBHOOK_URL: url, STRATEGY: "classic", LOG_LEVEL: "debug" };
  const player = start(["play"], settings, folder);
  const logs = (text) => eventually(() => expect(player.output.stderr).toContain(text));
  await logs("planned the turn");
  return { arena, folder, settings, player, logs };
}

test("a webhook hears of a dropped stream, its return and a refused call, and of no clean stop", async () => {
  const { url, heard } = await startWebhook();
  const changes = [{ kind: "internalError", value: "closed_bid", at: "1:speaking" }];
  const { arena, player } = await startPlayer(url, changes);
  arena.cutStream(1, "streamDrop");
  await eventually(() => expect(heard()).toEqual(["started stream_down", "cleared stream_down"]));
  endPhase(arena);
  await eventually(() => expect(heard()).toContain("started refused_call/closed_bid"));
  player.child.kill("SIGTERM");
  expect((await player.done).code).toBe(0);
  expect(heard().filter((post) => post.includes("stream"))).toHaveLength(2);
});

test("a key that stays refused is the player's last word", async () => {
  const { url, posts } = await startWebhook();
  const { arena, player } = await startPlayer(url, [{ kind: "refusedKey", at: "1:closed_bid" }]);
  endPhase(arena);
  expect((await player.done).code).toBe(1);
  await eventually(() => expect(posts.at(-1).text).toMatch(/The player has stopped\. .*GAME_API_KEY/));
});

test("a webhook that never answers holds up no plate, and its address is written nowhere", async () => {
  const { url } = await startWebhook([404, ...Array(99).fill("hang")]);
  const { arena, folder, settings, player, logs } = await startPlayer(url);
  arena.cutStream(1, "streamDrop");
  await logs("did not reach ALERT_WEBHOOK_URL");
  for (const done of ["placed the bids", "the menu is ready"]) {
    endPhase(arena);
    await logs(done);
  }
  endPhase(arena);
  arena.act((game) => seatOrder(game, 1, { dish: "Quick Toast" }));
  await eventually(() => expect(teamOf(arena.game, 1).audit.served).toBe(1));
  player.child.kill("SIGTERM");

  const outputs = await Promise.all([
    player.done,
    run(["doctor"], settings),
    run(["play"], { ...settings, ALERT_WEBHOOK_URL: url.replace("http", "ftp") }),
  ]);
  expect(outputs.map(({ code }) => code)).toEqual([0, 0, 1]);
  const stored = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  expect(JSON.stringify([outputs, stored])).not.toContain(SECRET_PATH);
});
