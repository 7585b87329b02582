import { delay } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { takeEntry } from "../../evals/arena/rules/market.ts";
import { teamOf } from "../../evals/arena/rules/table.ts";
import { expectBooksToAgree, marketDay } from "../../evals/testing/market-day.ts";

describe("exactly once", () => {
  const lost = () => new Response(null, { status: 502 });
  const faults = {
    "its reply is lost": async (send) => lost(await send()),
    "it never arrives": lost,
    "it is throttled": () => new Response(null, { status: 429 }),
    "it arrives after its reply was given up": (send) => lost(delay(1500).then(send)),
    "the player is killed as it is sent": (send, { table }) => {
      const reply = send();
      void table.crash(2000);
      return reply;
    },
  };

  function strikeOnce(tool, fault) {
    let hasStruck = false;
    return ({ name }, send, stall) => {
      if (name !== tool || hasStruck) return send();
      hasStruck = true;
      return fault(send, stall);
    };
  }

  it.each(Object.entries(faults))("buys one lot when %s", async (_, fault) => {
    const game = await marketDay({
      isShort: true,
      line: strikeOnce("execute_transaction", fault),
      async script({ during, list }) {
        await during("waiting");
        list(2, "SELL", 200, 30);
        list(3, "SELL", 200, 31);
      },
    });
    expect(game.audits[0]).toMatchObject({ unitsBought: 200, marketOut: 30 });
    expectBooksToAgree(game);
  });

  it("books nothing when a third party took the entry while our call was lost", async () => {
    const game = await marketDay({
      isShort: true,
      async script({ during, list }) {
        await during("waiting");
        list(3, "SELL", 10, 30);
      },
      line: strikeOnce("execute_transaction", (_, { arena }) =>
        lost(arena.act((game) => takeEntry(game, teamOf(game, 4), game.state.entries.at(-1).id))),
      ),
    });
    expect(game.tables.market_calls.find()).toMatchObject([{ status: "failed" }]);
    expectBooksToAgree(game);
  });

  it.each(Object.entries(faults))("lists once when %s", async (_, fault) => {
    const game = await marketDay({
      flags: { marketSelling: true },
      line: strikeOnce("create_market_entry", fault),
      async script({ during, say, us, staple }) {
        await during("closed_bid");
        us.bids = [...us.bids, { ingredient: staple, bid: 1, quantity: 10 }];
        await during("waiting");
        say(2, `We buy 1 ${staple} for 100`);
      },
    });
    expect(game.audits[0].fees).toBe(2);
    expectBooksToAgree(game);
  });
});
