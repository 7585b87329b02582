import { delay, range } from "es-toolkit";
import { expect, test } from "vitest";
import { play, until } from "../../evals/testing/play.ts";
import { EMPTY_STREET, fixedStrategy, playService } from "../../evals/testing/service.ts";
import { listGames } from "../../memory/games.ts";
import { NO_NUDGE } from "../../strategy/plan.ts";

test("after a kill, only a shortage that was real is blamed on stock, and the nudge stays put", async () => {
  const { tickets, tables } = await playService(
    async (order, table) => {
      for (const dish of ["Slow Stew", "Quick Toast"]) order(dish);
      await delay(35_000);
      const away = table.crash(40_000);
      for (const _ of range(3)) order("Comet Salad");
      await away;
    },
    {
      // Salt for one plate, and all else in plenty.
      strategy: {
        ...fixedStrategy(),
        plan(...args) {
          const plan = fixedStrategy().plan(...args);
          return {
            ...plan,
            bids: plan.bids.map((bid) => (bid.ingredient === "Salt" ? { ...bid, quantity: 1 } : bid)),
          };
        },
      },
      arena: { switches: { patienceMs: 30_000 } },
    },
  );
  expect(tickets.map(({ cause, missing }) => [cause, missing])).toEqual([
    [null, null],
    ["no_stock", ["Salt"]],
    ...range(3).map(() => ["away", null]),
  ]);
  const [{ analysis, nudge, notes }] = tables.turn_summary.find();
  expect([analysis.lostForStock, nudge]).toEqual([1, NO_NUDGE]);
  expect(notes).toContain("1 lost: out of Salt.\n3 lost: the player was down or cut off.");
});

test("a fine that equals a plate's price has its own line, and teaches no intolerance", async () => {
  const changes = [{ kind: "fine", value: 100, at: "1:serving:4000" }];
  const { tables } = await playService((order) => order("Quick Toast"), { arena: { changes } });
  expect(tables.turn_summary.find()).toMatchObject([
    { revenue: 100, cost: 70, unexplained: -100, margin: -70, analysis: { unpaid: 0 } },
  ]);
  expect(tables.known_intolerances.count()).toBe(0);
  expect(tables.notices.find()).toMatchObject([{ kind: "unexplained_money" }]);
});

test("a new game that is joined in its second turn is kept apart, and its first turn counts as missed", async () => {
  const { db, tables } = await playService(
    async (order, table) => {
      order("Quick Toast");
      await until(table, 1, "stopped");
    },
    { arena: { ...EMPTY_STREET, turns: 2, changes: [{ kind: "newGame", at: "1:stopped:20000" }] } },
  );
  expect(listGames(db)).toHaveLength(2);
  expect(tables.service_log.count()).toBe(0);
  expect(tables.turn_summary.find()).toMatchObject([
    { turnId: 1, missed: "late_start", balance: 2000, margin: 0, expectedMargin: null },
    { turnId: 2, missed: null, balance: 2930, margin: -70, unexplained: 0 },
  ]);
});

const playTurns = async (turns, changes, strategy = fixedStrategy()) => {
  const { deps, audits } = await play({ strategy, arena: { ...EMPTY_STREET, turns, changes } });
  const { turn_summary, notices } = deps.memory.tables;
  return { audits, summaries: turn_summary.find(), notices: notices.find().map(({ kind }) => kind) };
};
const bidding = (bids) => ({
  ...fixedStrategy(),
  plan: (...args) => ({ ...fixedStrategy().plan(...args), bids }),
});
const line = (ingredient, bid, quantity) => ({ ingredient, bid, quantity });
const WHOLE_BALANCE = [line("Beef", 1, 1750), line("Salt", 1, 250)];

test.each([
  ["leaves one line unpaid and the balance empty", WHOLE_BALANCE, 250, 1750, []],
  ["does so with no bid history", WHOLE_BALANCE, 250, 1750, [{ kind: "failingRead" }]],
  ["takes all that the basket would have cost", WHOLE_BALANCE, 2000, 0, []],
  ["leaves only an ingredient's lower bid paid", [line("Salt", 3, 600), line("Salt", 1, 200)], 250, 200, []],
])("a fine that %s is no part of the auction's bill", async (_, bids, value, cost, more) => {
  const fine = { kind: "fine", value, at: "1:closed_bid:68990" };
  const { summaries, notices } = await playTurns(1, [fine, ...more], bidding(bids));
  expect(summaries).toMatchObject([{ cost, unexplained: -value }]);
  expect(notices).toContain("unexplained_money");
});

test.each([
  ["closing balance, once", { value: "auction", at: "1:stopped" }],
  ["closing balance, until the next turn", { value: "auction", at: "1:stopped", until: 2, times: 99 }],
  ["opening balance of the first turn", { value: "grant", at: 1, times: 1 }],
  ["opening balance, all through speaking", { value: "grant", at: 2, until: "2:closed_bid", times: 99 }],
])("a stale %s, moves no money between turns", async (_, stale) => {
  const { summaries, notices } = await playTurns(2, [{ kind: "staleRead", ...stale }]);
  expect(summaries).toMatchObject([1930, 2860].map((balance) => ({ balance, margin: -70, unexplained: 0 })));
  expect(notices).toEqual([]);
});
