import { delay } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { takeEntry, withdrawEntry } from "../../evals/arena/rules/market.ts";
import { teamOf } from "../../evals/arena/rules/table.ts";
import { scratch } from "../../evals/replay/testing/record.ts";
import { expectBooksToAgree, marketDay } from "../../evals/testing/market-day.ts";
import { STRATEGIES } from "../../strategy/registry.ts";

/** Enough that some orders are sure to need the staple. */
const CROWD = 200;

async function offerTheStaple({ during, list }) {
  await during("waiting");
  list(2, "SELL", 1, 900);
  list(3, "SELL", 10, 30);
}

describe("buying after the auction", () => {
  it("buys what is missing at a fair price, and saves a longer menu once", async () => {
    const game = await marketDay({ isShort: true, script: offerTheStaple });
    expect(game.tables.market_history.find()).toMatchObject([
      { counterpartId: 3, side: "BUY", ingredient: game.staple, quantity: 10, price: 30, reason: "buy" },
    ]);
    const [before, after, ...more] = game.callsTo("save_menu").filter(({ phase }) => phase === "waiting");
    expect(after.args.items.length).toBeGreaterThan(before.args.items.length);
    expect(more).toEqual([]);
    expectBooksToAgree(game);
  });

  it("does so while the game is recorded", async () => {
    const recording = { folder: scratch(), maxBytes: 2 ** 28, secrets: [] };
    const game = await marketDay({
      isShort: true,
      script: offerTheStaple,
      rig: (built) => ({ ...built, recording }),
    });
    expect(game.tables.market_history.find()).toMatchObject([{ quantity: 10, price: 30 }]);
  });

  it("keeps a purchase that lands while the stock is being counted again", async () => {
    let onRead;
    const game = await marketDay({
      isShort: true,
      rig(built) {
        async function fetch(url, init) {
          const reply = await built.server.fetch(url, init);
          if (url.endsWith("/restaurants")) await onRead?.();
          return reply;
        }
        return { ...built, server: { ...built.server, fetch } };
      },
      async script({ during, list, arena, table }) {
        await during("waiting");
        await delay(5000);
        onRead = async () => {
          if (table.deps.memory.liveState.needsResync.phase) return;
          onRead = undefined;
          list(3, "SELL", 10, 30);
          await delay(1500);
        };
        arena.cutStream(1, "streamDrop");
      },
    });
    // The first two are drafts, from before the auction.
    const [counted, ...later] = game
      .callsTo("save_menu")
      .slice(2)
      .map(({ args }) => args.items.length);
    expect(game.audits[0].unitsBought).toBe(10);
    expect(later.at(-1)).toBeGreaterThan(counted);
  });

  it("buys nothing with the flag off", async () => {
    const flags = { marketBuying: false, emergencyBuy: false };
    const game = await marketDay({ isShort: true, flags, script: offerTheStaple });
    expect(game.callsTo("execute_transaction")).toEqual([]);
  });

  it("with nothing missing, reads the list only once the turn has stopped, for the record", async () => {
    const game = await marketDay({
      async script({ during, list }) {
        await during("waiting");
        for (let entry = 0; entry < 40; entry++) list(2, "SELL", 1, 1);
      },
      flags: { emergencyBuy: false },
    });
    expect(game.marketReads).toEqual(["stopped"]);
    expect(game.tables.intel_market_entries.count({ status: "cancelled" })).toBe(40);
  });
});

describe("buying in service", () => {
  async function spoilTheStaple({ during, list, us, staple }) {
    await during("serving");
    us.stock[staple] = 0;
    for (let lot = 0; lot < 40; lot++) list(2, "SELL", 1, 20);
  }

  it("saves each order that lacks an ingredient, and only with its flag", async () => {
    const on = await marketDay({ crowd: CROWD, script: spoilTheStaple });
    const off = await marketDay({ crowd: CROWD, script: spoilTheStaple, flags: { emergencyBuy: false } });
    const saved = on.tables.market_history.count({ reason: "emergency" });
    expect(saved).toBeGreaterThan(0);
    expect(on.audits[0].served - off.audits[0].served).toBe(saved);
    expect(off.callsTo("execute_transaction")).toEqual([]);
    expectBooksToAgree(on);
  });
});

describe("selling", () => {
  const flags = { marketSelling: true };
  async function postNeeds({ during, list }) {
    await during("waiting");
    list(2, "BUY", 1, 200);
    list(3, "BUY", 15, 1);
  }

  it("fills a BUY entry that pays, and only with its flag", async () => {
    const game = await marketDay({ flags, script: postNeeds });
    expect(game.tables.market_history.find()).toMatchObject([{ side: "SELL", price: 200, reason: "sell" }]);
    expectBooksToAgree(game);
    expect((await marketDay({ script: postNeeds })).callsTo("execute_transaction")).toEqual([]);
  });

  it("scalps, and is baited by a buyer only once", async () => {
    let bait;
    const game = await marketDay({
      flags: { ...flags, marketBuying: false, emergencyBuy: false },
      async script({ during, list }) {
        await during("waiting");
        list(2, "SELL", 900, 10);
        list(3, "BUY", 900, 60);
        for (const seller of [4, 6]) {
          await delay(10_000);
          list(seller, "SELL", seller * 1000, 10);
          bait = list(5, "BUY", seller * 1000, 60);
        }
      },
      line({ arguments: args }, send, { arena }) {
        if (bait && args.market_entry_id === bait.id)
          arena.act((game) => withdrawEntry(game, teamOf(game, 5), bait.id));
        return send();
      },
    });
    const trades = game.tables.market_history
      .find()
      .map(({ counterpartId, price }) => [counterpartId, price]);
    expect(trades).toEqual([
      [2, 10],
      [3, 60],
      [4, 10],
    ]);
    expectBooksToAgree(game);
  });

  /** Rivals have lately bought lots of 2 for 60, so a listing is worth its fee. */
  async function briskTrade({ during, list, arena }) {
    await during("closed_bid");
    for (let lot = 0; lot < 5; lot++) list(2, "SELL", 2, 60).status = "closed";
    await during("serving");
    await delay(170_000);
    return arena.game.state.entries.filter(({ owner, status }) => owner === 1 && status === "open");
  }

  it.each([false, true])(
    "books a listing taken in the last moment (units set aside: %s)",
    async (setsAside) => {
      const game = await marketDay({
        flags,
        async script(stall) {
          const [entry] = await briskTrade(stall);
          await delay(6000);
          if (setsAside) stall.us.stock[entry.ingredient] += entry.quantity;
          expect(stall.arena.act((game) => takeEntry(game, teamOf(game, 2), entry.id))).toBeUndefined();
        },
        async line({ name, arguments: args }, send, { us, arena }) {
          const entry = arena.game.state.entries.find(({ id }) => id === args.market_entry_id);
          const reply = await send();
          if (setsAside && name === "create_market_entry") us.stock[args.ingredient_name] -= args.quantity;
          if (setsAside && name === "delete_market_entry") us.stock[entry.ingredient] += entry.quantity;
          return reply;
        },
      });
      expect(game.tables.market_history.find()).toMatchObject([
        { side: "SELL", price: 60, reason: "surplus" },
      ]);
      expect(game.audits[0].served).toBe(game.audits[0].orders);
      expectBooksToAgree(game);
    },
  );

  it("withdraws a listing when an order lacks its ingredient", async () => {
    const game = await marketDay({
      // With the whole purse it has a unit to spare.
      strategy: STRATEGIES.adaptive,
      crowd: CROWD,
      flags,
      async script({ during, say, staple, us }) {
        await during("waiting");
        say(2, `We buy 1 ${staple} for 100`);
        await during("serving");
        us.stock[staple] = 0;
      },
    });
    expect(game.callsTo("delete_market_entry")).toMatchObject([{ result: { isError: false } }]);
    expect(game.tables.market_calls.find()).toMatchObject([{ kind: "list", status: "withdrawn" }]);
    expectBooksToAgree(game);
  });
});
