import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { seatOrder } from "../../../evals/arena/rules/crowd.ts";
import { teamOf } from "../../../evals/arena/rules/table.ts";
import { serveArena } from "../../../evals/arena/server/serve.ts";
import { startWebhook } from "../../../tools/alerts/testing/webhook.ts";
import { eventually, run } from "../../testing/run.ts";
import { BY_HAND, endPhase, startPlay } from "./live.ts";

/** Part of studio.slow.test.ts, whose server it shares. */
export function testLivePlay(devServer) {
  let arena;
  let seat;
  const calls = [];
  const players = [];
  const us = () => teamOf(arena.game, seat.id);
  function playVia(args = [], env = {}) {
    const { url, folder } = devServer();
    players.push(startPlay(["--via", url, ...args], folder, env));
    return players.at(-1);
  }

  beforeAll(async () => {
    arena = await serveArena({ ...BY_HAND, port: 0, onCall: (call) => calls.push(call) });
    [seat] = arena.seats;
  });
  afterAll(async () => {
    await Promise.all(players.map((player) => player.stop()));
    await arena.close();
  });
  const settings = () => ({
    GAME_URL: arena.url,
    GAME_API_KEY: seat.key,
    RESTAURANT_ID: String(seat.id),
    STRATEGY: "classic",
  });

  it("says so when the server has no seat, or another one", async () => {
    expect(await playVia([], settings()).ended).toEqual({
      code: 1,
      log: expect.stringMatching(/LangGraph server .* GAME_URL.* not set/),
    });
    const lines = Object.entries(settings()).map((setting) => setting.join("="));
    writeFileSync(join(devServer().folder, ".env"), lines.join("\n"));
    expect(await playVia([], { RESTAURANT_ID: "9" }).ended).toEqual({
      code: 1,
      log: expect.stringMatching(/restaurant 9 .* set to restaurant 1 /),
    });
  });

  it("keeps a sandbox thread away from GAME_URL", async () => {
    const { runs, threads } = devServer().client;
    const { thread_id } = await threads.create();
    const { tickets } = await runs.wait(thread_id, "opuscoli", {
      input: { command: "order" },
      context: { strategy: "classic" },
    });
    expect(tickets).not.toEqual([]);
    expect(calls).toEqual([]);
  });

  it("plays a turn with approved bids, and then one in which nobody answers", async () => {
    const { runs, threads } = devServer().client;
    const asked = (turn) =>
      eventually(async () => {
        const [thread] = await threads.search({
          status: "interrupted",
          metadata: { name: `game-1/turn-${turn}/turn` },
        });
        expect(thread).toBeDefined();
        return thread.thread_id;
      });
    arena.start();
    const webhook = await startWebhook();
    const player = playVia(["--approve-bids"], { ALERT_WEBHOOK_URL: webhook.url });
    await eventually(() => expect(player.log()).toContain("listening"));
    await eventually(() => expect(devServer().output()).toContain("worked out the turn"));
    endPhase(arena);
    await eventually(async () => {
      await runs.wait(await asked(1), "opuscoli", {
        command: { resume: "approve" },
        multitaskStrategy: "enqueue",
      });
      expect(us().bids).not.toEqual([]);
    });

    await eventually(() => expect(us().isOpen).toBe(true));
    await eventually(() => expect(us().menu).not.toEqual([]));

    // Neither a fork from any checkpoint, nor an edit, nor a new input reaches the game.
    const [{ thread_id: id }] = await threads.search({ metadata: { name: "game-1/turn-1/turn" } });
    const sent = calls.length;
    const forks = (await threads.getHistory(id, { limit: 50 })).filter(({ next }) => next.length > 0);
    expect(forks.map(({ next }) => next[0])).toEqual(
      expect.arrayContaining(["patron", "magazzini", "door", "chef"]),
    );
    const close = { events: [{ type: "close_request", data: { reason: "a test" } }] };
    for (const options of [...forks.map(({ checkpoint }) => ({ checkpoint })), { input: close }])
      await expect(runs.wait(id, "opuscoli", options)).rejects.toThrow(/belongs to a live game/);
    await threads.updateState(id, { values: { menu: [{ ...us().menu[0], price: 1 }] }, asNode: "sandbox" });
    expect(calls).toHaveLength(sent);

    endPhase(arena);
    await eventually(() => expect(calls.slice(sent).map(({ name }) => name)).toContain("save_menu"));
    expect(us().menu.map(({ price }) => price)).not.toContain(1);
    endPhase(arena);
    for (const { name } of us().menu.slice(0, 2))
      arena.act((game) => seatOrder(game, seat.id, { dish: name }));
    await eventually(() => expect(us().audit).toMatchObject({ served: 2, wrongDish: 0, platesCooked: 2 }));
    for (let phase = 0; phase < 3; phase++) endPhase(arena);

    const unanswered = await asked(2);
    endPhase(arena);
    await eventually(async () =>
      expect((await threads.getState(unanswered)).values.task).toMatchObject([{ type: "menu_ready" }]),
    );
    expect(us().audit.auctionSpend).toBe(0);
    await eventually(() => expect(webhook.heard()).toContain("started no_bids"));

    const live = (await threads.search({ limit: 100 })).filter(({ metadata }) => metadata.live);
    expect(live.map(({ metadata }) => metadata.name)).toContain("game-1/turn-1/orders");
    for (const thread of live) {
      const seen = [thread, await runs.list(thread.thread_id), await threads.getHistory(thread.thread_id)];
      expect(JSON.stringify(seen)).not.toContain(seat.key);
    }
    expect(await player.stop()).toEqual({ code: 0, log: expect.not.stringContaining("a run failed") });
    expect(devServer().output()).not.toContain(seat.key);

    // Nobody is asked in a replay, so only the approved turn plays out alike.
    const replay = await run(["eval", "replay", join(devServer().folder, "data/recordings"), "--json"]);
    const [first] = JSON.parse(replay.stdout).turns.filter(({ turn }) => turn === 1);
    expect(first).toMatchObject({ differences: [] });
    expect(JSON.parse(replay.stdout).decisions).toBeGreaterThan(5);
  });
}
