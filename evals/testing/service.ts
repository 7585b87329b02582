import { delay } from "es-toolkit";
import { seatOrder } from "../arena/rules/crowd.ts";
import { STEADY_WORLD } from "../arena/world.ts";
import { play, until } from "./play.ts";

const recipe = (name, preparationTimeMs, ...ingredients) => ({
  name,
  preparationTimeMs,
  prestige: 50,
  ingredients: Object.fromEntries(ingredients.map((ingredient) => [ingredient, 1])),
});

const RECIPES = [
  recipe("Slow Stew", 12_000, "Beef", "Onion", "Salt"),
  recipe("Quick Toast", 3000, "Bread", "Butter", "Salt"),
  recipe("Comet Salad", 5000, "Lettuce", "Onion", "Walnut"),
];

/** Lists every recipe at 100, and buys this many units of each ingredient. */
export function fixedStrategy(units = 10) {
  const estimate = { low: 1, mid: 3, high: 9 };
  return {
    name: "fixed",
    prior: () => null,
    learn: () => null,
    plan: (_, { turn, catalog }) => ({
      turn,
      menu: catalog.recipes.map(({ name }) => ({ name, price: 100, expectedOrders: 1 })),
      bids: catalog.ingredients.map((ingredient) => ({ ingredient, bid: 1, quantity: units })),
      expected: { orders: estimate, profit: estimate },
      demandCurve: [],
      explanation: [],
    }),
    replan: (_, __, plan) => plan,
    shouldClose: () => false,
  };
}

export const EMPTY_STREET = {
  recipes: RECIPES,
  rivals: 1,
  turns: 1,
  world: { ...STEADY_WORLD, demand: { ...STEADY_WORLD.demand, crowd: 0 } },
};

/**
 * A game with no crowd, in which `during` seats each customer by hand once service begins. `intercept` sees
 * each tool call as `(call, send, table)`. The result lists the calls that reached the arena.
 */
export async function playService(during, { arena = {}, intercept, ...options } = {}) {
  const calls = [];
  let current;
  const game = await play({
    strategy: fixedStrategy(),
    arena: { ...EMPTY_STREET, onCall: (call) => calls.push({ ...call, at: Date.now() }), ...arena },
    rig({ server, ...rest }) {
      const fetch = (url, init) => {
        const { method, params } = JSON.parse(init?.body ?? "{}");
        const send = () => server.fetch(url, init);
        return intercept && method === "tools/call"
          ? intercept({ ...params, signal: init.signal }, send, current)
          : send();
      };
      return { ...rest, server: { ...server, fetch } };
    },
    async script(table) {
      current = table;
      await until(table, 1, "serving");
      await delay(1000);
      const order = (dish, text, customer) =>
        table.arena.act((game) => seatOrder(game, table.seat, { dish, text, customer }));
      await during(order, table);
    },
    ...options,
  });
  const { tables } = game.deps.memory;
  const named = (name) => calls.filter((call) => call.name === name);
  return { ...game, tables, calls, named, audit: game.audits[0], tickets: tables.service_log.find() };
}

export const FLAWLESS = {
  wrongDish: 0,
  unsafe: 0,
  surplusPlates: 0,
  refused: { schema: 0, phase: 0, other: 0 },
};
