import { expect, onTestFinished, test } from "vitest";
import { createFolder, MARKUP, storeTurns } from "../testing/stored-game.ts";
import { type Selection, viewOf } from "./view.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const memory = folder.start();
  storeTurns(memory.game);
  const view = (selection: Selection = {}) => viewOf(folder.archive, selection, Date.now()).game!;
  return { memory, game: memory.game, view };
}

test("it says where we stand, and why", () => {
  const { race, duel, leaks, kitchen, rivalMenu, talk } = setUp().view();
  expect(race).toMatchObject({
    us: { rank: 2, balance: 15_000 },
    rival: { name: MARKUP, balance: 18_000 },
    gain: -1000,
  });
  expect(duel).toMatchObject({ turn: 3, edge: "They earned 1,000 more, with higher prices." });
  expect(leaks.potential).toBe(13_500);
  expect(leaks.list).toMatchObject([
    { cause: "Customers not served", count: 3, cost: 1230 },
    { cause: "Units left over", count: 270, cost: 270 },
  ]);
  expect(kitchen).toMatchObject({ isSettled: false, profit: 4000, outcomes: { served: 10, waiting: 1 } });
  expect(rivalMenu?.dishes[0]).toMatchObject({ price: 820, ourPrice: 410 });
  expect(talk).toMatchObject({
    verdicts: { spam: 1 },
    usage: [{ role: "pr", tokens: 450 }],
    tokensInGame: 1800,
  });
});

test("a past turn shows the game as it stood then, with the stock that its plates left", () => {
  const { turns, race, results, kitchen, notes } = setUp().view({ turn: 1 });
  expect([turns, race?.turns, race?.gain, results.length]).toEqual([[1, 2, 3, 4], [1], null, 1]);
  expect(kitchen.ingredients.map(({ left }) => left)).toEqual([23, 22, 22, 23]);
  expect(notes?.notes).toBe("Notes on turn 1.");
});

test("it follows a reset, and an earlier game raises no alert", () => {
  const { memory, view } = setUp();
  memory.startNewGame();
  expect(view()).toMatchObject({ gameId: 2, turn: null, race: null, field: null });
  expect(view({ game: 1 })).toMatchObject({ gameId: 1, turn: 4, live: null });
});

test("the verdict's figures stop at the last turn that has standings", () => {
  const { game, view } = setUp();
  game.tables.intel_rankings.remove({ turnId: 3 });
  expect(view()).toMatchObject({
    race: { us: { turnId: 2 } },
    totals: { turn: 2, balance: 10_000, profit: 8000, served: 20, lost: 2 },
  });
});

test("the first service has menus, and no results", () => {
  const { game, view } = setUp();
  game.tables.intel_rankings.remove();
  expect(view({ turn: 1 }).field).toMatchObject({
    turn: 1,
    resultsTurn: null,
    plays: { 0: { profit: null } },
  });
});

test("turn ids can jump by any amount", () => {
  const { game, view } = setUp();
  game.enter(2e9, "speaking");
  expect(view().turns).toEqual([1, 2, 3, 4, 2e9]);
  expect(() => view({ turn: 5 })).toThrow("There is no turn 5 in game 1. The server skipped");
});
