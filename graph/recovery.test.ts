import { once } from "node:events";
import { delay } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { until } from "../evals/testing/play.ts";
import { FLAWLESS, playService } from "../evals/testing/service.ts";

const three = (order) =>
  ["Slow Stew", "Slow Stew", "Quick Toast"].map((dish, id) =>
    order(dish, undefined, { name: `Guest ${id}` }),
  );
const badGateway = () => new Response(null, { status: 502 });

const FAILURES = {
  "a reply lost after the call took effect": (send) => send().then(badGateway),
  "a 502 with no effect": async () => badGateway(),
  "a 429": async () => new Response(null, { status: 429, headers: { "retry-after": "1" } }),
  "a call that hangs": (_, signal) => once(signal, "abort").then(() => signal.throwIfAborted()),
};

describe.each(Object.entries(FAILURES))("after %s", (_, fail) => {
  it.each(["preparing", "hidden", "ready"])(
    "does everything exactly once, with cooking plates listed as %s",
    async (cookingPlate) => {
      const failed = new Set();
      const { audit, tables } = await playService(three, {
        arena: { switches: { cookingPlate } },
        // The first call to each tool fails.
        intercept: ({ name, signal }, send) =>
          failed.has(name) || !failed.add(name) ? send() : fail(send, signal),
      });
      expect([...failed].sort()).toEqual([
        "closed_bid",
        "prepare_dish",
        "save_menu",
        "serve_dish",
        "update_restaurant_is_open",
      ]);
      expect(audit).toMatchObject({ ...FLAWLESS, served: 3, platesCooked: 3 });
      expect(tables.turn_summary.find()).toMatchObject([{ revenue: 300, dishesServed: 3 }]);
    },
  );
});

it("cooks and serves once though every event comes twice", async () => {
  const { audit } = await playService(
    async (order) => {
      order("Slow Stew");
      await delay(4000);
      order("Slow Stew", undefined, { name: "Bo" });
    },
    { arena: { faults: { repeatedEvent: 1 } } },
  );
  expect(audit).toMatchObject({ ...FLAWLESS, served: 2, platesCooked: 2 });
});

it.each(["streamDrop", "streamEnd", "streamSilence"])("serves those who came during a %s", async (how) => {
  const { audit } = await playService((order, { arena, seat }) => {
    arena.cutStream(seat, how);
    three(order);
  });
  expect(audit).toMatchObject({ ...FLAWLESS, served: 3 });
});

it.each([0, 20, 70, 2000, 3080, 3150, 12_100])("resumes after a kill %i ms after the orders", async (ms) => {
  const { audit, tables } = await playService(async (order, { crash }) => {
    three(order);
    await delay(ms);
    await crash(1000);
  });
  expect(audit).toMatchObject({ ...FLAWLESS, served: 3, platesCooked: 3 });
  expect(tables.turn_summary.find()).toMatchObject([
    { revenue: 300, cost: 70, dishesServed: 3, dishesFailed: 0 },
  ]);
});

it("serves on when no write succeeds", async () => {
  const { audits } = await playService(
    async (order, table) => {
      table.db.pragma("query_only = ON");
      three(order);
      await until(table, 2, "serving");
      await delay(1000);
      three(order);
    },
    { arena: { turns: 2 } },
  );
  expect(audits).toMatchObject([
    { ...FLAWLESS, served: 3 },
    { ...FLAWLESS, served: 3 },
  ]);
});

it("notices a fast server's silence as quickly after a restart", async () => {
  const { audits } = await playService(
    async (order, { arena, seat, crash }) => {
      await crash(500);
      await delay(200);
      arena.cutStream(seat, "streamSilence");
      three(order);
    },
    { arena: { speed: 10, turns: 2 }, roundTripMs: [1, 3] },
  );
  expect(audits).toMatchObject([{ served: 3 }, { openAtService: true, auctionSpend: 70 }]);
});

it("gives a plate whose meal expired as it cooked to nobody, though its customer still waits", async () => {
  const { audit, named } = await playService(
    async (order, { crash }) => {
      const ada = { id: 900, name: "Ada" };
      const away = crash(19_000);
      order("Slow Stew", undefined, ada);
      await delay(15_000);
      order("Quick Toast", undefined, ada);
      await away;
    },
    { arena: { switches: { patienceMs: 31_000, plateFills: "older", mealsLagMs: 0 } } },
  );
  expect(named("serve_dish").map(({ args }) => args.dish_name)).toEqual(["Quick Toast"]);
  expect(audit).toMatchObject({ wrongDish: 0, served: 1, lost: 1 });
});

it("does the same for a meal that lost calls delayed, with no gap in the events", async () => {
  let tries = 0;
  const { audit } = await playService(
    async (order) => {
      const ada = { id: 900, name: "Ada" };
      order("Slow Stew", undefined, ada);
      await delay(15_000);
      order("Quick Toast", undefined, ada);
    },
    {
      arena: { switches: { patienceMs: 30_000, plateFills: "older", mealsLagMs: 0 } },
      intercept({ name, arguments: args, signal }, send) {
        const hangs = name === "prepare_dish" && args.dish_name === "Slow Stew" && ++tries <= 6;
        return hangs ? FAILURES["a call that hangs"](send, signal) : send();
      },
    },
  );
  expect(audit).toMatchObject({ wrongDish: 0, served: 1, lost: 1 });
});
