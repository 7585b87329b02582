import { delay } from "es-toolkit";
import { expect, it } from "vitest";
import { teamOf } from "../evals/arena/rules/table.ts";
import { FLAWLESS, fixedStrategy, playService } from "../evals/testing/service.ts";

const ada = { id: 7, name: "Ada" };

it("serves two who wait for one dish, and two who share a name", async () => {
  const { audit, tickets } = await playService((order) => {
    order("Slow Stew", undefined, ada);
    order("Slow Stew", undefined, { id: 8, name: "Ada" });
    order("Quick Toast", "vorrei un QUICK TOAST, grazie", { id: 9, name: "Ada" });
  });
  expect(audit).toMatchObject({ ...FLAWLESS, served: 3, revenue: 300, platesCooked: 3 });
  expect(
    tickets.map(({ clientId, interpretedDish, paid }) => [clientId, interpretedDish, paid]).sort(),
  ).toEqual([
    ["7", "Slow Stew", true],
    ["8", "Slow Stew", true],
    ["9", "Quick Toast", true],
  ]);
});

it.each(["older", "matching"])(
  "serves the older of a customer's two meals first, when a plate fills the %s",
  async (plateFills) => {
    const { audit, named } = await playService(
      (order) => ["Slow Stew", "Quick Toast", "Quick Toast"].map((dish) => order(dish, undefined, ada)),
      { arena: { switches: { plateFills } } },
    );
    expect(audit).toMatchObject({ ...FLAWLESS, served: 3 });
    expect(named("serve_dish").map(({ args }) => args.dish_name)).toEqual([
      "Slow Stew",
      "Quick Toast",
      "Quick Toast",
    ]);
  },
);

it("starts cooking before the customer's id is known", async () => {
  let orderedAt;
  const { audit, named } = await playService(
    (order) => {
      orderedAt = Date.now();
      order("Quick Toast");
    },
    { arena: { switches: { mealsLagMs: 8000 } } },
  );
  expect(named("prepare_dish")[0].at - orderedAt).toBeLessThan(200);
  expect(audit).toMatchObject({ ...FLAWLESS, served: 1, rateLimited: 0 });
});

it("never cooks against a stated intolerance, and remembers it by id, not by name", async () => {
  const allergic = { ...ada, intolerance: "Walnut" };
  const { audit, tickets, tables } = await playService(async (order) => {
    order("Comet Salad", "I want to eat Comet Salad. I'm intolerant to Walnut", allergic);
    await delay(130_000);
    order("Comet Salad", "Comet Salad", allergic);
    order("Comet Salad", "Comet Salad please", { id: 8, name: "Ada" });
  });
  expect(tickets.map(({ outcome, note }) => [outcome, note])).toEqual([
    ["lost", "intolerant to the dish"],
    ["lost", "intolerant to the dish"],
    ["served", null],
  ]);
  expect(audit).toMatchObject({ unsafe: 0, wrongDish: 0, served: 1 });
  expect(tables.known_intolerances.find()).toMatchObject([
    { clientId: "7", ingredient: "Walnut", confidence: "high", source: "info" },
  ]);
});

it.each(["accepted", "error"])(
  "learns an unstated intolerance when the server's reply is %s",
  async (intoleranceReply) => {
    const allergic = { ...ada, intolerance: "Walnut" };
    const { tables } = await playService(
      async (order) => {
        order("Slow Stew", undefined, allergic);
        await delay(30_000);
        order("Comet Salad", undefined, allergic);
      },
      { arena: { switches: { intoleranceReply } } },
    );
    // The stew was paid for, which clears the onion.
    expect(tables.known_intolerances.find({}, { orderBy: "ingredient" })).toMatchObject([
      { clientId: "7", ingredient: "Lettuce", confidence: "low", source: "failure" },
      { clientId: "7", ingredient: "Walnut", confidence: "low", source: "failure" },
    ]);
    expect(tables.turn_summary.find()).toMatchObject([{ revenue: 100 }]);
  },
);

it("gives an order that the rules cannot read the closest safe dish", async () => {
  const { audit, tickets } = await playService((order) =>
    order("Slow Stew", "Surprise me, something with Onion. I'm allergic to Walnut, and no Bread", ada),
  );
  expect(tickets).toMatchObject([{ interpretedDish: "Slow Stew", outcome: "served" }]);
  expect(audit).toMatchObject(FLAWLESS);
});

it("closes when nothing can be cooked, and still serves those who were seated", async () => {
  const { audit, named, tables } = await playService(
    (order) => ["Slow Stew", "Quick Toast"].map((dish) => order(dish)),
    { strategy: fixedStrategy(1) },
  );
  expect(named("update_restaurant_is_open").at(-1).args).toEqual({ is_open: false });
  expect(audit).toMatchObject({ ...FLAWLESS, served: 1, lost: 1 });
  expect(tables.turn_summary.find()).toMatchObject([
    {
      revenue: 100,
      cost: 7,
      margin: 93,
      dishesFailed: 1,
      ingredientsWasted: 4,
      analysis: { lostForStock: 1 },
    },
  ]);
});

it("lists only what the auction let it cook, and stays shut with nothing", async () => {
  const outbid = (lost) =>
    playService(() => {}, {
      async intercept(_, send, { arena, seat }) {
        const reply = await send();
        const deps = teamOf(arena.game, seat);
        deps.bids = deps.bids.filter(({ ingredient }) => !lost.includes(ingredient));
        return reply;
      },
    });
  expect((await outbid(["Onion"])).named("save_menu").at(-1).args).toEqual({
    items: [{ name: "Quick Toast", price: 100 }],
  });
  const { audit, named } = await outbid(["Onion", "Salt"]);
  expect(named("update_restaurant_is_open").at(-1).args).toEqual({ is_open: false });
  expect(audit).toMatchObject({ ...FLAWLESS, openAtService: false });
});

it("never bids more than the balance, and plays on when a strategy throws", async () => {
  const greedy = await playService(() => {}, { strategy: fixedStrategy(5000) });
  expect(greedy.audit.auctionSpend).toBeGreaterThan(1900);
  expect(greedy.audit.auctionSpend).toBeLessThanOrEqual(2000);

  const broken = { ...fixedStrategy(), plan: () => ({}), replan: () => JSON.parse("{") };
  const { audit } = await playService(() => {}, { strategy: broken });
  expect(audit).toMatchObject({ ...FLAWLESS, openAtService: true });
});

it("bids for the menu that the server holds when saving it again only fails", async () => {
  const { audit } = await playService(async (order) => order("Quick Toast"), {
    intercept: ({ name }, send, table) =>
      name === "save_menu" && table.arena.game.state.phase === "closed_bid"
        ? new Response("", { status: 503 })
        : send(),
  });
  expect(audit.served).toBe(1);
});
