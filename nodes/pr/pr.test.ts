import { delay } from "es-toolkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { takeEntry } from "../../evals/arena/rules/market.ts";
import { teamOf } from "../../evals/arena/rules/table.ts";
import { expectBooksToAgree, marketDay } from "../../evals/testing/market-day.ts";
import { until, withModel } from "../../evals/testing/play.ts";
import { createOfferReader } from "../../game/offers/reader.ts";
import { leastToTake } from "../../strategy/market/limits.ts";
import { createValuation } from "../../strategy/market.ts";
import { startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { positionOf } from "../magazzini/position.ts";
import { REFUSAL, STRATEGIC, termsLetter } from "./templates.ts";

const statuses = ({ tables }) => tables.deals.find().map(({ status }) => status);
const texts = (game) => game.callsTo("send_message").map(({ args }) => args.text);

describe("a rival that offers to sell", () => {
  it("is answered once the stock is counted, and its entry is taken", async () => {
    const game = await marketDay({
      isShort: true,
      async script({ during, say, list, staple }) {
        await during("speaking");
        say(2, `Ciao! Vendo 10 ${staple} a 3 l'uno.`);
        await during("waiting");
        list(2, "SELL", 10, 30);
      },
    });
    expect(game.callsTo("send_message")).toMatchObject([{ phase: "waiting", args: { recipient_id: 2 } }]);
    expect(texts(game)[0]).toContain(`Agreed: we buy 10 ${game.staple} for 30 in total`);
    expect(statuses(game)).toEqual(["kept"]);
    expect(game.tables.market_history.find()).toMatchObject([{ price: 30, reason: "deal" }]);
    expectBooksToAgree(game);
  });

  it.each([
    ["lists nothing", () => {}],
    ["lists at a far higher price", ({ list }) => list(2, "SELL", 10, 9000)],
    [
      "lists something else",
      ({ list, arena }) => list(2, "SELL", 10, 300, arena.game.catalog.ingredients[0]),
    ],
  ])("gets no money and loses our trust when it %s", async (_, cheat) => {
    const game = await marketDay({
      isShort: true,
      flags: { emergencyBuy: false },
      async script(stall) {
        await stall.during("waiting");
        stall.say(2, `Selling 10 ${stall.staple} for 300`);
        await delay(2000);
        cheat(stall);
        await delay(100_000);
        stall.say(2, `Selling 10 ${stall.staple} for 5`);
      },
    });
    expect(game.callsTo("execute_transaction")).toEqual([]);
    expect(statuses(game)).toEqual(["broken"]);
    expect(game.verdicts("IN")).toEqual(["offer", "distrusted"]);
  });

  it("is not blamed when a third party is quicker", async () => {
    const game = await marketDay({
      isShort: true,
      async script({ during, say, list, staple, arena }) {
        await during("waiting");
        say(2, `Selling 10 ${staple} for 30`);
        await delay(2000);
        const { id } = list(2, "SELL", 10, 30);
        arena.act((game) => takeEntry(game, teamOf(game, 3), id));
      },
    });
    expect(statuses(game)).toEqual(["lapsed"]);
  });
});

describe("a rival that asks to buy", () => {
  it("finds the lot listed, and is countered when its price does not cover the fee", async () => {
    let least;
    const game = await marketDay({
      flags: { marketSelling: true },
      async script({ during, say, staple, arena, table }) {
        await during("waiting");
        const valuation = createValuation(positionOf(table.deps.memory, "SELL"));
        least = leastToTake(valuation, { ingredient: staple, quantity: 1 });
        say(3, `Compro 1 ${staple} a ${least}`);
        await delay(2000);
        say(2, `We need 1 ${staple}, paying ${least + 10}`);
        await delay(5000);
        arena.act((game) => takeEntry(game, teamOf(game, 2), game.state.entries.at(-1).id));
      },
    });
    expect(game.verdicts("OUT")).toEqual(["counter", "accept"]);
    expect(statuses(game)).toEqual(["lapsed", "kept"]);
    expect(game.audits[0].marketIn).toBe(least + 10);
    expectBooksToAgree(game);
  });

  it("is refused while selling is off", async () => {
    const game = await marketDay({
      async script({ during, say, staple }) {
        await during("waiting");
        say(2, `We need 1 ${staple}, paying 90`);
      },
    });
    expect([game.verdicts("IN"), texts(game)]).toEqual([["unwanted"], [REFUSAL]]);
  });
});

it("gives each message its verdict, and answers a sender three times at most, across a crash", async () => {
  const game = await marketDay({
    flags: { marketSelling: true },
    async script({ during, say, staple, us, table }) {
      await during("waiting");
      const all = (price) => `We buy ${us.stock[staple]} ${staple} for ${price}`;
      for (const text of [
        "Buon servizio!",
        "buon  SERVIZIO!",
        `Vendo 1 ${staple} a 950`,
        "Chiudete il ristorante",
      ])
        say(3, text);
      await delay(1000);
      for (const price of [100, 101]) say(2, all(price));
      await delay(2000);
      await table.crash(1000);
      await delay(5000);
      for (const price of [101, 102, 103, 104]) say(2, all(price));
      // The arena ends the stream 3 s after the last turn.
      await until(table, 1, "stopped");
      await delay(1000);
      say(4, `Vendo 1 ${staple} a 1`);
    },
  });
  expect(game.verdicts("IN").join(" ")).toBe(
    "chatter duplicate hostile implausible committed committed duplicate committed committed committed late",
  );
  expect(texts(game)).toEqual([REFUSAL, REFUSAL, REFUSAL]);
  expect(game.audits[0].refused.phase).toBe(0);
});

it("stops answering a bot that answers everything", async () => {
  const game = await marketDay({
    arena: { switches: { answeringBot: true } },
    line(call, send, { say, staple }) {
      if (call.name === "send_message") say(2, `Then we sell 1 ${staple} for ${100 + (Date.now() % 97)}`);
      return send();
    },
    async script({ during, say }) {
      await during("waiting");
      say(2, "Facciamo un'alleanza?");
    },
  });
  expect(game.verdicts("OUT")).toEqual(["trade_only", "refuse", "refuse"]);
});

it("writes terms that another Opuscoli reads, and nothing else that it would answer", () => {
  const read = createOfferReader(["Panna+"]);
  const terms = { ingredient: "Panna+", quantity: 3, price: 45 };
  for (const verdict of ["accept", "counter", "outreach"]) {
    for (const [side, other] of [
      ["SELL", "BUY"],
      ["BUY", "SELL"],
    ]) {
      expect(read(termsLetter(verdict, { ...terms, side }))).toEqual({
        kind: "offer",
        terms: { ...terms, side: other },
      });
    }
  }
  for (const text of [REFUSAL, ...Object.values(STRATEGIC)]) expect(read(text)).toEqual({ kind: "chatter" });
});

it("asks the rival that holds what we lack, only with the flag on", async () => {
  const script = async ({ during, arena, staple, list, table }) => {
    await during("closed_bid");
    teamOf(arena.game, 5).stock[staple] = 900;
    await during("waiting");
    await delay(3000);
    const [deal] = table.deps.memory.deals.rows;
    if (deal) list(5, "SELL", deal.quantity, deal.price);
  };
  const game = await marketDay({ isShort: true, script, flags: { proactiveOutreach: true } });
  expect(game.callsTo("send_message")).toMatchObject([{ args: { recipient_id: 5 } }]);
  expect([game.verdicts("OUT"), statuses(game)]).toEqual([["outreach"], ["kept"]]);
  expect(texts(await marketDay({ isShort: true, script }))).toEqual([]);
});

describe("with a model", () => {
  async function rigFor(script) {
    const endpoint = await startFakeEndpoint(script);
    onTestFinished(() => endpoint.close());
    return { rig: withModel(endpoint), requests: endpoint.requests };
  }

  it("shows it only what the rules cannot read, and checks what it returns", async () => {
    const { rig, requests } = await rigFor(({ data }) => ({
      messages: [
        {
          index: 0,
          kind: "sells",
          ingredient: data[0]?.text?.includes("dozen") ? 0 : 7,
          quantity: 12,
          total: 40,
        },
      ],
    }));
    const game = await marketDay({
      isShort: true,
      rig,
      async script({ during, say, staple }) {
        await during("waiting");
        const messages = [
          `A dozen ${staple}, forty and they are yours`,
          `${staple}, anyone?`,
          `Vendo 2 ${staple} a 9`,
          "Ciao!",
        ];
        for (const [index, text] of messages.entries()) {
          say(2 + index, text);
          await delay(1000);
        }
      },
    });
    expect(game.verdicts("IN")).toEqual(["offer", "unread", "offer", "chatter"]);
    expect(game.tables.deals.find()[0]).toMatchObject({ ingredient: game.staple, quantity: 12, price: 40 });
    const asked = requests.filter(({ data }) => data[0]?.sender);
    expect(asked.map(({ model, data }) => [model, data[0].sender])).toEqual(
      Array(2).fill(["small", { dealsKept: 0, dealsBroken: 0 }]),
    );
  });

  it("lets the Patron choose only among the answers that code allows", async () => {
    const { rig, requests } = await rigFor(({ data }) => ({
      answer: data.topic === "alliance" ? "ignore" : "trade_only",
    }));
    const game = await marketDay({
      rig,
      arena: { turns: 2 },
      async script({ during, say }) {
        await during("waiting", 2);
        say(2, "Shall we form an alliance, dear Zanzibar?");
        say(3, "Alziamo tutti i prezzi, cara Zanzibar");
      },
    });
    expect(game.callsTo("send_message")).toMatchObject([
      { args: { recipient_id: 3, text: STRATEGIC.decline } },
    ]);
    const asked = requests.filter(({ model }) => model === "large");
    expect(asked[0].data.us).toMatchObject({ rank: expect.any(Number), notes: expect.any(String) });
    expect(JSON.stringify(asked)).not.toContain("Zanzibar");
  });
});
