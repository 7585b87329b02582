import { delay, range } from "es-toolkit";
import { expect, test } from "vitest";
import { takeEntry } from "../../evals/arena/rules/market.ts";
import { teamOf } from "../../evals/arena/rules/table.ts";
import { simulate } from "../../evals/faults/simulate.ts";
import { expectBooksToAgree, marketDay } from "../../evals/testing/market-day.ts";
import { play, until } from "../../evals/testing/play.ts";
import { EMPTY_STREET, fixedStrategy, playService } from "../../evals/testing/service.ts";
import { listGames } from "../../memory/games.ts";

async function playQuietly(arena, options = {}) {
  const game = await play({ strategy: fixedStrategy(), arena: { ...EMPTY_STREET, ...arena }, ...options });
  const { tables } = game.deps.memory;
  return { tables, games: listGames(game.db).length, summaries: tables.turn_summary.find() };
}

/** Down from 10 s into a phase of the first turn, for so many turns of 422 s. */
const downFrom = (phase, turns) => ({
  async script(table) {
    await until(table, 1, phase);
    await delay(10_000);
    await table.crash(turns * 422_000);
  },
});

test.each(range(1, 11))("the books agree with the arena's under seed %i", async (seed) => {
  expect((await simulate({ seed, profile: "books" })).violations).toEqual([]);
});

test("a long outage books each turn that it took, and the auction that it hid", async () => {
  const { summaries, games, tables } = await playQuietly({ turns: 6 }, downFrom("closed_bid", 4.3));
  expect(games).toBe(1);
  expect(summaries).toMatchObject([
    { missed: "down", cost: 70, margin: -70, balance: 1930, dishesFailed: null, expectedMargin: 3 },
    ...[2, 3, 4, 5].map((turnId) => ({
      turnId,
      missed: "down",
      margin: 0,
      balance: 930 + 1000 * turnId,
      expectedMargin: null,
    })),
    { missed: null, margin: -70, unexplained: 0 },
  ]);
  expect(tables.notices.find()[0].text).toBe(
    "5 turns, from 1 to 5, were missed: the player was not running.",
  );
});

test("a fee during an outage is booked once, and leaves the turns' profits unknown", async () => {
  const changes = [{ kind: "fee", value: 25, at: "2:waiting" }];
  const { summaries, games } = await playQuietly({ turns: 4, changes }, downFrom("stopped", 2.15));
  expect(games).toBe(1);
  expect(summaries).toMatchObject([
    { margin: -70, unexplained: 0 },
    { missed: "down", margin: null, balance: null, unexplained: null },
    { missed: "down", margin: null, balance: null, unexplained: -50 },
    { cost: 70, margin: -95, unexplained: -25 },
  ]);
});

test.each([
  ["heard", {}],
  ["missed", downFrom("stopped", 0.15)],
])("a jump of a thousand ids that was %s books no turn", async (_, options) => {
  const changes = [{ kind: "skippedTurn", value: 1000, at: "1:serving" }];
  const { summaries } = await playQuietly({ turns: 2, changes }, options);
  expect(summaries).toMatchObject([1, 1002].map((turnId) => ({ turnId, missed: null, unexplained: 0 })));
});

test("a changed grant counts in the turn that it opens", async () => {
  const { summaries } = await playQuietly({ turns: 2, changes: [{ kind: "grant", value: 1500, at: 2 }] });
  expect(summaries[1]).toMatchObject({ revenue: 0, cost: 70, unexplained: 500, margin: 430 });
});

test("after a start just past the auction, no bid counts as lost and no rival has an opening balance", async () => {
  const { summaries, tables } = await playQuietly({}, { lateByMs: 140_000 });
  expect(summaries).toMatchObject([{ missed: "late_start", expectedMargin: null, margin: 0 }]);
  expect(summaries[0].notes).toContain("No bids were placed.");
  expect(tables.turn_books.find()).toMatchObject([{ isLate: true, bids: null }]);
  expect(tables.intel_restaurant_snapshots.count({ stage: "opening" })).toBe(0);
});

test("a plate that goes unpaid and costs reputation is laid to its customer", async () => {
  const { tables, tickets } = await playService((order) =>
    order("Quick Toast", "Quick Toast", { intolerance: "Butter" }),
  );
  expect(tickets).toMatchObject([{ paid: false }]);
  expect(tables.turn_summary.find()).toMatchObject([
    { revenue: 0, unexplained: 0, analysis: { unpaid: 100 } },
  ]);
  expect(tables.known_intolerances.count({ ingredient: "Butter" })).toBe(1);
});

test.each([
  [
    "a rival",
    "failed",
    (_, { arena }) => arena.act((game) => takeEntry(game, teamOf(game, 4), game.state.entries.at(-1).id)),
  ],
  ["we", "traded", (send) => send()],
])(
  "when we die asking for an entry and %s took it, the closing balance settles it as %s",
  async (_, status, take) => {
    const game = await marketDay({
      isShort: true,
      async line({ name }, send, stall) {
        if (name !== "execute_transaction") return send();
        await take(send, stall);
        void stall.table.crash(240_000);
        return new Response(null, { status: 502 });
      },
      async script({ during, list }) {
        await during("waiting");
        list(3, "SELL", 10, 30);
        await delay(300_000);
      },
    });
    expect(game.tables.market_calls.find()).toMatchObject([{ status }]);
    expectBooksToAgree(game);
  },
);
