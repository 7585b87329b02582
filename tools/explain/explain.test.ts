import { delay } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { playService } from "../../evals/testing/service.ts";
import { explain } from "./explain.ts";

// A real game with a user's strategy, which gives no reasons. It buys ten of everything, and lists at 100.
let game;
beforeAll(async () => {
  const { tables } = await playService(
    async (order) => {
      order("Quick Toast", "I want to eat Quick Toast. I'm intolerant to Walnut", { name: "Zoë Vega" });
      await delay(20_000);
      order("Comet Salad", "I want to eat Comet Salad. I'm intolerant to Walnut", {
        id: 901,
        name: "Ugo Orsa",
      });
      order("Slow Stew", "I want something with Beef, Onion, and Salt", { id: 902, name: "Ada Faro" });
    },
    { arena: { changes: [{ kind: "internalError", value: "serve_dish", at: "1:speaking" }] } },
  );
  game = { gameId: 1, restaurantId: 1, server: "", timestamp: 0, tables };
});

test("a turn: the plan, what happened, and what each loss cost", () => {
  expect(explain(game, { turn: 1 })).toMatchObject({
    plan: { strategy: "fixed", dishes: 3, prices: { low: 100, high: 100 }, units: 70, cost: 70 },
    result: { unitsAsked: 70, unitsWon: 70, orders: 3, served: 2, profit: 130 },
    losses: [
      { count: 1, cost: 100 },
      { cause: "Units left over", count: 64, cost: 64 },
    ],
    lostCustomers: [{ ticketId: 2, interpretedDish: "Comet Salad", cost: 100 }],
    failedCalls: [{ tool: "serve_dish", status: "refused", reason: "Internal error", count: 1 }],
  });
});

test("a customer: their words, how they were read, and each call with its reply", () => {
  const [order] = explain(game, { turn: 1, customer: "ZOE" }).customer.orders;
  expect(order).toMatchObject({
    orderText: "I want to eat Quick Toast. I'm intolerant to Walnut",
    reading: expect.stringMatching(/^Read as Quick Toast: .* cannot eat Walnut\.$/),
    calls: [
      { tool: "prepare_dish", args: { dish_name: "Quick Toast" }, status: "done" },
      { tool: "serve_dish", status: "refused", reason: "Internal error" },
      { tool: "serve_dish", status: "done" },
    ],
    ending: "Served at 100, and paid.",
  });
  const [refused] = explain(game, { customer: "Ugo Orsa" }).customer.orders;
  expect(refused).toMatchObject({
    calls: [],
    ending: "Not served: they could not eat the dish that they ordered. The sale was worth 100.",
  });
});

test("an ingredient is explained from the plan, though the strategy gave no reason", () => {
  const { ingredient } = explain(game, { ingredient: "sal" });
  expect(ingredient).toMatchObject({ name: "Salt", turn: 1, reason: null, dishes: 2, won: 10, left: 8 });
  expect(ingredient.story).toEqual(
    expect.arrayContaining([
      "The plan asked for 10 units at 1 each.",
      "Their expected orders use 2 units, which leaves 8.0 spare for a busy turn.",
      "We bid as planned, and won 10.",
    ]),
  );
});

test("the game: its turns, losses and best dishes", () => {
  expect(explain(game, {})).toMatchObject({
    profit: 130,
    turns: [{ turn: 1, expected: 3, profit: 130, served: 2, lost: 1 }],
    bestDishes: [
      { dish: "Quick Toast", served: 1, revenue: 100 },
      { dish: "Slow Stew", served: 1, revenue: 100 },
    ],
  });
});

test.each([
  [{ turn: 999 }, "There is no turn 999 in game 1. It has turn 1."],
  [{ turn: 1, customer: "nobody at all" }, 'No customer called "nobody at all" ordered in turn 1. Those who'],
  [{ ingredient: "Saffron" }, 'There is no ingredient "Saffron"'],
  [{ ingredient: "b" }, '"b" fits Beef, Bread and Butter'],
])("%j is refused with its cause", (question, cause) => {
  expect(() => explain(game, question)).toThrow(cause);
});
