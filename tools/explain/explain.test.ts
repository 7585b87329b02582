import { delay } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { playService } from "../../evals/testing/service.ts";
import { explain } from "./explain.ts";

// A real game with a user's strategy, which gives no reasons. It buys ten of everything, and lists at 100.
let game;
beforeAll(async () => {
  let isFirstPlate = true;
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
    {
      intercept({ name }, send) {
        if (name !== "serve_dish" || !isFirstPlate) return send();
        isFirstPlate = false;
        const result = { isError: true, content: [{ type: "text", text: "Not so fast" }] };
        return Response.json({ jsonrpc: "2.0", id: 1, result });
      },
    },
  );
  game = { gameId: 1, restaurantId: 1, server: "", timestamp: 0, tables };
});

test.each([
  [{ turn: 999 }, "There is no turn 999 in game 1. It has turn 1."],
  [{ turn: 1, customer: "nobody at all" }, 'No customer called "nobody at all" ordered in turn 1. Those who'],
  [{ ingredient: "Saffron" }, 'There is no ingredient "Saffron"'],
  [{ ingredient: "b" }, '"b" fits Beef, Bread and Butter'],
])("%j is refused with its cause", (question, cause) => {
  expect(() => explain(game, question)).toThrow(cause);
});
