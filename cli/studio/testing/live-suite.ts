import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { seatOrder } from "../../../evals/arena/rules/crowd.ts";
import { teamOf } from "../../../evals/arena/rules/table.ts";
import { serveArena } from "../../../evals/arena/server/serve.ts";
import { startWebhook } from "../../../tools/alerts/testing/webhook.ts";
import { eventually, run } from "../../testing/run.ts";
import { ROOT } from "./dev-server.ts";
import { BY_HAND, endPhase, startPlay } from "./live.ts";

const APPROVE = { command: { resume: "approve" } };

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

  /** Opens the auction once the turn is planned, and returns the thread when the bridge has nothing more to ask. */
  async function askedInAuction(turn) {
    const { runs, threads } = devServer().client;
    const { thread_id: id } = await eventually(async () => {
      const [thread] = await threads.search({ metadata: { name: `game-1/turn-${turn}/turn` } });
      expect(thread.values.request).toBeDefined();
      return thread;
    });
    endPhase(arena);
    const opening = { events: [{ type: "auction_open", data: { probe: false } }] };
    await eventually(async () => {
      const asked = (await runs.list(id)).map(({ status, kwargs }) => [status, kwargs.input]);
      expect(asked).toContainEqual(["success", opening]);
      expect((await threads.get(id)).status).toBe("interrupted");
    });
    return id;
  }

  beforeAll(async () => {
    const changes = [{ kind: "maxQuantity", value: 2, at: "3" }];
    arena = await serveArena({ ...BY_HAND, changes, port: 0, onCall: (call) => calls.push(call) });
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
    arena.start();
    const webhook = await startWebhook();
    const player = playVia(["--approve-bids"], { ALERT_WEBHOOK_URL: webhook.url });
    await eventually(() => expect(player.log()).toContain("listening"));
    await eventually(() => expect(devServer().output()).toContain("worked out the turn"));
    const id = await askedInAuction(1);
    await runs.wait(id, "opuscoli", APPROVE);
    expect(us().bids).not.toEqual([]);
    await eventually(() => expect(us().isOpen).toBe(true));
    await eventually(() => expect(us().menu).not.toEqual([]));

    // Neither a fork from any checkpoint, nor an edit, nor a new input reaches the game.
    const sent = calls.length;
    const forks = (await threads.getHistory(id, { limit: 50 })).filter(({ next }) => next.length > 0);
    expect(forks.map(({ next }) => next[0])).toEqual(
      expect.arrayContaining(["patron", "magazzini", "door", "chef"]),
    );
    const close = { events: [{ type: "close_request", data: { reason: "a test" } }] };
    for (const options of [...forks.map(({ checkpoint }) => ({ checkpoint })), { input: close }])
      await expect(runs.wait(id, "opuscoli", options)).rejects.toThrow(/belongs to a live game/);
    await threads.updateState(id, { values: { menu: [{ ...us().menu[0], price: 1 }] }, asNode: "sandbox" });
    expect(calls.slice(sent)).toEqual([]);

    endPhase(arena);
    await eventually(() => expect(calls.slice(sent).map(({ name }) => name)).toContain("save_menu"));
    expect(us().menu.map(({ price }) => price)).not.toContain(1);
    endPhase(arena);
    for (const { name } of us().menu.slice(0, 2))
      arena.act((game) => seatOrder(game, seat.id, { dish: name }));
    await eventually(() => expect(us().audit).toMatchObject({ served: 2, wrongDish: 0, platesCooked: 2 }));
    for (let phase = 0; phase < 2; phase++) endPhase(arena);

    const unanswered = await askedInAuction(2);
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

  it("hears what follows from an answer, and obeys `opuscoli set`", async () => {
    const { client, folder, output } = devServer();
    const times = (text) => output().split(text).length;
    const set = async (...args) => expect(await run(["set", ...args], {}, folder)).toMatchObject({ code: 0 });
    const resyncs = times("worked out the turn");
    await set("max-price", "123");
    const player = playVia(["--approve-bids"]);
    await eventually(() => expect(times("worked out the turn")).toBeGreaterThan(resyncs));
    for (let phase = 0; phase < 3; phase++) endPhase(arena);
    const thread = await askedInAuction(3);
    await eventually(() => expect(player.log()).toContain(thread));
    expect(Math.max(...us().menu.map(({ price }) => price))).toBe(123);

    // The basket breaks a new rule, so the answered run learns it and asks for a new plan.
    const plans = times("planned the turn again");
    await client.runs.wait(thread, "opuscoli", APPROVE);
    await eventually(() => expect(times("planned the turn again")).toBeGreaterThan(plans));

    endPhase(arena);
    writeFileSync(join(folder, "mine.mjs"), readFileSync(join(ROOT, "examples/flat-price.mjs")));
    await set("strategy", "mine.mjs");
    await set("max-price", "45");
    await eventually(() => expect(Math.max(...us().menu.map(({ price }) => price))).toBe(45));
    for (let phase = 0; phase < 3; phase++) endPhase(arena);
    await eventually(async () => {
      const [{ values }] = await client.threads.search({ metadata: { name: "game-1/turn-4/turn" } });
      expect(values.plan.explanation.join()).toMatch(/^Every dish at \d+, with stock for/);
    });
    expect(await player.stop()).toEqual({ code: 0, log: expect.not.stringMatching(/failed|cannot/) });
  });
}
