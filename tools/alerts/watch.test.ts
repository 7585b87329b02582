import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually } from "../../cli/testing/run.ts";
import { createFolder, storeTurns } from "../../dashboard/testing/stored-game.ts";
import { SECRET_PATH, startWebhook } from "./testing/webhook.ts";
import { watchAlerts } from "./watch.ts";
import { payloadOf } from "./webhook.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const { game } = folder.start();
  storeTurns(game);
  game.liveState.set({ phaseMs: { closed_bid: 1000 } });
  const [path, logged] = [join(folder.dir, "alerts.json"), []];
  function start(url) {
    const log = pino({}, { write: (line) => logged.push(line) });
    const watcher = watchAlerts({ url, path, secrets: ["the-game-key"] }, () => game, log);
    onTestFinished(() => watcher.stop());
    const connect = (isUp) => {
      game.liveState.set({ connection: { isUp, at: Date.now() } });
      watcher.look();
    };
    return { ...watcher, connect };
  }
  return { game, start, path, logged };
}

test("a stream that drops for a moment, again and again, is posted once and cleared once", async () => {
  const { url, heard } = await startWebhook();
  const { connect } = setUp().start(url);
  // It is one moment, however slow the machine.
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  for (const isUp of [true, false, true, false, true]) connect(isUp);
  clock.mockRestore();
  await eventually(() => expect(heard()).toEqual(["started stream_down", "cleared stream_down"]));
});

test("a restart repeats nothing, and clears what ended meanwhile", async () => {
  const { url, heard, posts } = await startWebhook();
  const { game, start } = setUp();
  const first = start(url);
  game.liveState.set({ isOpen: false });
  first.look();
  await first.stop(new Error("The server refused the-game-key."));
  await eventually(() => expect(heard()).toEqual(["started closed_in_service", "started stopped"]));
  expect(posts[1].text).toBe("🔴 Opuscoli: The player has stopped. The server refused [key].");

  start(url).look();
  await eventually(() => expect(heard().slice(2)).toEqual(["cleared stopped"]));
  game.liveState.set({ isOpen: true });
  await eventually(() => expect(heard().slice(2)).toEqual(["cleared stopped", "cleared closed_in_service"]));
});

test("what a failing webhook missed is sent later and in order, and its address is never written", async () => {
  const [dead, alive] = [await startWebhook(Array(99).fill(503)), await startWebhook([429])];
  const { start, path, logged } = setUp();
  const first = start(dead.url);
  first.connect(false);
  await eventually(() => expect(logged.join()).toContain("HTTP 503"));
  first.stop();
  await eventually(() => expect(JSON.parse(readFileSync(path, "utf8")).unsent).toHaveLength(1));
  start(alive.url).connect(true);
  await eventually(() => expect(alive.heard()).toEqual(["started stream_down", "cleared stream_down"]));
  expect(logged.join() + readFileSync(path, "utf8")).not.toMatch(new RegExp(`127.0.0.1|${SECRET_PATH}`));
});

test("no text mentions anybody, links anywhere or outgrows Discord's limit", () => {
  const pieces = [
    "@everyone",
    "@",
    "here",
    "<!channel>",
    "<@U1>",
    "<",
    ">",
    "&",
    "[a](https://x.example)",
    "\n",
    "\u200b",
    "😀",
    "*".repeat(299),
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }), (text) => {
      const payload = payloadOf({
        id: text,
        level: "warning",
        title: text,
        detail: text,
        status: "started",
        at: "",
      });
      expect(JSON.stringify(payload)).not.toMatch(/[@<>]|:\/\/|\\n|\\ud/);
      expect(payload.content.length).toBeLessThanOrEqual(2000);
      expect(payload.text).not.toMatch(/&(?!amp;)/);
      expect(payload.allowed_mentions).toEqual({ parse: [] });
    }),
    { seed: 1 },
  );
});
