import fc from "fast-check";
import { expect, test } from "vitest";
import { championBids, championMenu } from "../rivals/champion.ts";
import { recipes, until } from "../testing/play.ts";
import { drawWorld, FAMILIES } from "../world.ts";
import { profitOf } from "./audit.ts";
import { callTool } from "./calls.ts";
import { advanceTo } from "./clock.ts";
import { createGame } from "./create.ts";
import { seatOrder } from "./crowd.ts";
import { randomFor, teamOf } from "./table.ts";

function playTurn(game) {
  const seat = teamOf(game, 1);
  until(game, "closed_bid");
  callTool(game, 1, "closed_bid", {
    bids: championBids(game.catalog, seat.balance, randomFor(game, "test")),
  });
  until(game, "waiting");
  callTool(game, 1, "save_menu", { items: championMenu(game.catalog, seat.stock) });
  callTool(game, 1, "update_restaurant_is_open", { is_open: true });
  until(game, "stopped");
}

test("money, stock and customers are conserved, and a JSON snapshot plays on alike", () => {
  const property = fc.property(fc.constantFrom(...FAMILIES), fc.nat(), (family, seed) => {
    const game = createGame({ recipes, seed, world: drawWorld(family, seed), autoServe: true });
    playTurn(game);
    const copy = { ...game, state: JSON.parse(JSON.stringify(game.state)) };
    for (const each of [game, copy]) playTurn(each);
    expect(JSON.stringify(copy.state)).toBe(JSON.stringify(game.state));
    for (const { audit } of game.state.teams) {
      expect(audit.closingBalance).toBe(audit.openingBalance + 1000 + profitOf(audit));
      expect(audit.unitsWon + audit.unitsBought).toBe(audit.unitsCooked + audit.unitsSold + audit.waste);
      expect(audit.orders).toBe(audit.served + audit.lost);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
}, 60_000);

test.each([
  ["the right dish pays", 0, "", { served: 1, revenue: 300, surplusPlates: 0 }],
  [
    "a wrong dish is refused, and yet ends the meal unpaid",
    1,
    "",
    { wrongDish: 1, revenue: 0, surplusPlates: 1 },
  ],
  ["an unsafe dish is unpaid", 0, Object.keys(recipes[0].ingredients)[0], { unsafe: 1, revenue: 0 }],
])("%s", (_, cooked, intolerance, audit) => {
  const game = createGame({ recipes });
  const { name, ingredients } = recipes[cooked];
  until(game, "waiting");
  teamOf(game, 1).stock = { ...ingredients };
  callTool(game, 1, "save_menu", { items: [{ name: recipes[0].name, price: 300 }] });
  until(game, "serving");
  seatOrder(game, 1, { dish: recipes[0].name, customer: { id: 7, name: "Ada", intolerance } });
  callTool(game, 1, "prepare_dish", { dish_name: name });
  const serve = () => callTool(game, 1, "serve_dish", { dish_name: name, client_id: "7" }).text;
  expect(serve()).toMatch(/not ready/);
  advanceTo(game, game.state.now + 15_000);
  expect([serve(), serve()]).toEqual([
    cooked ? `Ada does not have ordered dish ${name}. Earned 0` : "Done",
    "Invalid restaurant or client ID",
  ]);
  until(game, "stopped");
  expect(teamOf(game, 1).audit).toMatchObject(audit);
});
