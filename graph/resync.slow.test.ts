import { delay } from "es-toolkit";
import { expect, it } from "vitest";
import { resetGame } from "../evals/arena/rules/create.ts";
import { seatOrder } from "../evals/arena/rules/crowd.ts";
import { play, until } from "../evals/testing/play.ts";
import { EMPTY_STREET, FLAWLESS, fixedStrategy } from "../evals/testing/service.ts";
import { listGames } from "../memory/games.ts";
import { createTables } from "../memory/tables/tables.ts";

const quiet = { ...EMPTY_STREET, turns: 2 };

it.each([
  ["speaking", 10_000, true],
  ["closed_bid", 80_000, true],
  ["waiting", 140_000, false],
  ["serving", 200_000, false],
  ["stopped", 380_000, false],
])("joins turn 80 in %s, and loses no more than is already lost", async (_, lateByMs, playsThatTurn) => {
  const { audits } = await play({ strategy: fixedStrategy(), arena: { ...quiet, firstTurn: 80 }, lateByMs });
  expect(audits).toMatchObject([
    { openAtService: playsThatTurn, auctionSpend: playsThatTurn ? 70 : 0, rateLimited: 0 },
    { ...FLAWLESS, openAtService: true, auctionSpend: 70 },
  ]);
});

/** A rig that changes the replies to one path. */
function onReply(path, change) {
  return ({ server, ...options }) => {
    const fetch = async (url, init) => {
      const response = await server.fetch(url, init);
      return url.includes(path) ? change(response) : response;
    };
    return { ...options, server: { ...server, fetch } };
  };
}

/** A rig that loses the second event that holds each text. */
function losing(...texts) {
  const seen = texts.map(() => 0);
  const isLost = (chunk) =>
    texts.some((text, index) => Buffer.from(chunk).includes(text) && ++seen[index] === 2);
  const filter = new TransformStream({
    transform: (chunk, stream) => isLost(chunk) || stream.enqueue(chunk),
  });
  return onReply("/events/", (response) => new Response(response.body.pipeThrough(filter), response));
}

it.each(["game_started", '"closed_bid"', '"waiting"', '"serving"', '"stopped"'])(
  "plays a turn whose %s event is lost",
  async (event) => {
    const { audits, deps } = await play({
      arena: { turns: 2, rivals: 4, world: { ...quiet.world, demand: { ...quiet.world.demand, crowd: 20 } } },
      rig: losing("client_spawned", event),
    });
    expect(audits[1].ordersInStock).toBeGreaterThan(0);
    expect(audits[1]).toMatchObject({ wrongDish: 0, served: audits[1].ordersInStock });
    expect(deps.memory.tables.turn_summary.find({ turnId: 2 })).toMatchObject([
      { balance: audits[1].closingBalance },
    ]);
  },
);

it("serves in a first turn whose whole waiting phase it missed", async () => {
  const { audits } = await play({
    strategy: fixedStrategy(),
    arena: EMPTY_STREET,
    async script(table) {
      await until(table, 1, "closed_bid");
      await delay(10_000);
      await table.crash(120_000);
      table.arena.act((game) => seatOrder(game, table.seat, { dish: "Slow Stew" }));
    },
  });
  expect(audits[0]).toMatchObject({ openAtService: true, served: 1, revenue: 100 });
});

it("takes no customer early in a turn for the start of service", async () => {
  let hear;
  const late = { type: "client_spawned", data: { clientName: "Bo", orderText: "Slow Stew" } };
  const relay = new TransformStream({
    start(stream) {
      hear = (event) => stream.enqueue(Buffer.from(`data: ${JSON.stringify(event)}\n\n`));
    },
  });
  const { audits } = await play({
    strategy: fixedStrategy(),
    arena: quiet,
    rig: onReply("/events/", (response) => new Response(response.body.pipeThrough(relay), response)),
    async script(table) {
      await until(table, 2, "speaking");
      hear(late);
    },
  });
  expect(audits[1]).toMatchObject({ ...FLAWLESS, openAtService: true, auctionSpend: 70 });
});

it.each([
  ["is empty", () => Response.json([])],
  ["is refused", () => new Response(null, { status: 400 })],
])("knows the auction is over from its stock when the bid history %s", async (_, history) => {
  const { deps } = await play({
    strategy: fixedStrategy(),
    arena: EMPTY_STREET,
    rig: onReply("/bid_history", history),
    async script(table) {
      await until(table, 1, "closed_bid");
      await delay(10_000);
      await table.crash(65_000);
      await delay(3000);
      expect(table.deps.memory.liveState.phase).toBe("waiting");
    },
  });
  expect(deps.memory.liveState.menu).toHaveLength(3);
});

it("makes no call before the game starts, though its rivals are already rich", async () => {
  const calls = [];
  const enrich = async (response) =>
    Response.json(
      (await response.json()).map((row) => (Number(row.id) === 1 ? row : { ...row, balance: 9000 })),
    );
  const { audits } = await play({
    strategy: fixedStrategy(),
    arena: { ...EMPTY_STREET, start: "manual", onCall: (call) => calls.push(call) },
    rig: onReply("/restaurants", enrich),
    async script({ arena }) {
      await delay(5000);
      expect(calls).toEqual([]);
      arena.start();
    },
  });
  expect(audits[0]).toMatchObject({ ...FLAWLESS, openAtService: true });
});

it("finds a turn whose search outlasts a turn", async () => {
  const switches = { turnIdInStart: false };
  const arena = { ...quiet, turns: 4, firstTurn: 180, speed: 40, readsPerSecond: 5, switches };
  const { audits } = await play({ strategy: fixedStrategy(), arena, roundTripMs: [1, 3] });
  expect(audits.at(-1)).toMatchObject({ openAtService: true, auctionSpend: 70 });
});

it("makes no call on a timer when a phase runs long", async () => {
  const { audits } = await play({
    strategy: fixedStrategy(),
    arena: quiet,
    async script(table) {
      await until(table, 2, "speaking");
      table.arena.act(({ state }) => {
        for (const due of state.queue) due.at += 600_000;
      });
    },
  });
  expect(audits[1]).toMatchObject({ ...FLAWLESS, openAtService: true });
});

it("works out each turn's number when the events do not give it", async () => {
  const arena = { ...quiet, firstTurn: 31, switches: { turnIdInStart: false, speakingEvent: true } };
  const { audits, deps } = await play({ strategy: fixedStrategy(), arena });
  expect(audits).toMatchObject([
    { ...FLAWLESS, openAtService: true },
    { ...FLAWLESS, openAtService: true },
  ]);
  expect(deps.memory.tables.turn_summary.find().map(({ turnId }) => turnId)).toEqual([31, 32]);
});

it.each([
  ["hears", () => {}],
  ["misses", (table) => table.crash(70_000)],
])("starts a new game when it %s a reset, and keeps the old one's rows", async (_, meanwhile) => {
  const { db, audits, deps } = await play({
    strategy: fixedStrategy(),
    arena: quiet,
    async script(table) {
      await until(table, 2, "serving");
      const away = meanwhile(table);
      table.arena.act(resetGame);
      await away;
    },
  });
  expect(listGames(db).map(({ gameId }) => gameId)).toEqual([2, 1]);
  expect(createTables(db, 1).turn_summary.count()).toBe(1);
  expect(deps.memory.tables.turn_summary.find().map(({ balance }) => balance)).toEqual(
    audits.map((audit) => audit.closingBalance),
  );
});

it("starts a new game when a settled turn starts again", async () => {
  const { db, audits, deps } = await play({
    strategy: fixedStrategy(),
    arena: { ...quiet, switches: { turnIdInStart: false } },
    async script(table) {
      await until(table, 1, "stopped");
      await delay(5000);
      const away = table.crash(70_000);
      table.arena.act(resetGame);
      await away;
    },
  });
  expect(listGames(db)).toHaveLength(2);
  expect(audits[0]).toMatchObject({ turn: 1, openAtService: true, auctionSpend: 70 });
  expect(deps.memory.tables.turn_summary.find({ turnId: 1 })).toMatchObject([{ cost: 70 }]);
});

it("books the cost of an auction that came before its books were opened", async () => {
  const { deps } = await play({
    strategy: fixedStrategy(),
    arena: EMPTY_STREET,
    async script(table) {
      await until(table, 1, "closed_bid");
      await delay(10_000);
      table.deps.memory.tables.turn_books.remove();
      await table.crash(70_000);
    },
  });
  expect(deps.memory.tables.turn_summary.find()).toMatchObject([{ revenue: 0, cost: 70, margin: -70 }]);
});
