import { expect, onTestFinished, test } from "vitest";
import { createFolder, storeTurns } from "../../dashboard/testing/stored-game.ts";
import { lossesOf } from "./losses.ts";
import { readTurn } from "./stored-turn.ts";

// The turn was planned at 4,500 with four dishes at 410. It made 4,000, lost one customer and left 90 units.
const USUAL = { "Customers not served": 410, "Units left over": 90 };
const oneDish = ({ plan }) => ({ ...plan, menu: plan.menu.slice(0, 1) });

test.each([
  ["nothing amiss", () => ({}), {}, USUAL],
  [
    "a lost auction",
    (ledger) => ({ won: { Salt: 25 }, finalPlan: oneDish(ledger) }),
    {},
    { "Lost auctions": 3375, ...USUAL },
  ],
  ["stock that nothing showed", () => ({ won: null }), {}, USUAL],
  [
    "a refused menu",
    (ledger) => ({ finalPlan: oneDish(ledger) }),
    {},
    { "Menus cut by a refusal, a limit or an edit": 3375, ...USUAL },
  ],
  [
    "a lower estimate of the same menu",
    ({ plan }) => ({
      finalPlan: { ...plan, menu: plan.menu.map((dish) => ({ ...dish, expectedOrders: 0.1 })) },
    }),
    {},
    USUAL,
  ],
  ["a fee", () => ({}), { unexplained: -700 }, { "Turns with money that nothing explains": 700, ...USUAL }],
  [
    "a missed service",
    () => ({}),
    { missed: "down", revenue: 0 },
    { "Missed turns: the player was not running": 4600 },
  ],
])("a turn with %s", (_, changeLedger, summaryChange, costs) => {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const { game } = folder.start();
  storeTurns(game, { turns: 2 });
  const turn = readTurn(game.tables, 1);
  const ledger = { ...turn.ledger, ...changeLedger(turn.ledger) };
  const losses = lossesOf(game.tables, { ...turn, ledger, summary: { ...turn.summary, ...summaryChange } });
  expect(losses.map(({ cause, cost }) => [cause, cost])).toEqual(Object.entries(costs));
});
