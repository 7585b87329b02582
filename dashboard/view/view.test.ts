import { expect, onTestFinished, test } from "vitest";
import { createFolder, MARKUP, storeTurns } from "../testing/stored-game.ts";
import { type Selection, viewOf } from "./view.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const memory = folder.start();
  storeTurns(memory.game);
  const { at } = memory.game.liveState.connection;
  const view = (selection: Selection = {}, ms = 0) => viewOf(folder.archive, selection, at + ms).game!;
  return {
    memory,
    game: memory.game,
    view,
    alerts: (ms = 0) => view({}, ms).live!.alerts.map(({ title }) => title),
  };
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
  expect(leaks.list.filter(({ count }) => count > 0)).toEqual([
    { cause: "Customers lost for lack of stock", count: 3, cost: 1230 },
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

test("each fault raises its alert, and a healthy game none", () => {
  const { game, alerts } = setUp();
  expect(alerts(30_000)).toEqual([]);
  expect(alerts(60_000)).toEqual(["No heartbeat from the player"]);

  game.liveState.set({ stock: { ...game.liveState.stock, "Ingredient 0": 0 } });
  expect(alerts()).toEqual(["Stock is running out"]);

  const [call] = game.tables.model_calls.find({ turnId: 4 });
  game.tables.model_calls.putAll([5, 6, 7].map((timestamp) => ({ ...call!, timestamp, outcome: "failed" })));
  game.updateLedger({ bids: null });
  game.liveState.set({ isOpen: false });
  expect(alerts()).toEqual(["Closed in service", "No bids were placed", "The model is failing"]);

  game.tables.model_calls.put({ ...call!, timestamp: 8 });
  game.enter(4, "stopped");
  expect(alerts()).toEqual([]);

  game.liveState.set({ connection: { isUp: false, at: 0 } });
  expect(alerts()).toEqual(["The event stream is down"]);
});
