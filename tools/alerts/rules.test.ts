import { expect, onTestFinished, test } from "vitest";
import { createFolder, MARKUP, storeTurns } from "../../dashboard/testing/stored-game.ts";
import { alertsOf } from "./rules.ts";

function setUp() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const { game } = folder.start();
  storeTurns(game);
  const start = Date.now();
  const alerts = (ms = 0) => {
    game.liveState.set({ connection: { isUp: true, at: start + ms } });
    return alertsOf(game, start + ms);
  };
  return { game, start, alerts, ids: (ms = 0) => alerts(ms).map(({ id }) => id) };
}

test("a healthy game has no alert, and each fault in service its own", () => {
  const { game, start, ids } = setUp();
  expect(ids()).toEqual([]);
  expect(alertsOf(game, start + 60_000)).toMatchObject([{ title: "No heartbeat from the player" }]);
  game.liveState.set({ stock: { ...game.liveState.stock, "Ingredient 0": 0 } });
  expect(ids()).toEqual(["stock_running_out"]);
  game.liveState.set({ isOpen: false });
  expect(ids()).toEqual(["closed_in_service"]);
  game.liveState.set({ connection: { isUp: false, at: 0 } });
  expect(alertsOf(game, start).map(({ id }) => id)).toEqual(["stream_down", "closed_in_service"]);
});

test("a lost auction stays up until one goes well", () => {
  const { game, alerts, ids } = setUp();
  const healthy = game.ledger;
  const finalPlan = { ...healthy.plan, menu: healthy.plan.menu.slice(0, 1) };
  game.updateLedger({ won: { "Ingredient 0": 25 }, finalPlan });
  expect(alerts()[0].detail).toMatch(
    /won 25 of 100 units, which costs about 75% of a planned profit of 4,500/,
  );
  game.enter(5, "closed_bid");
  game.openLedger({ ...healthy, turnId: 5, won: null, finalPlan: null });
  expect(ids()).toEqual(["lost_auction"]);
  game.enter(5, "waiting");
  game.openLedger({ ...healthy, turnId: 5, bids: null, won: {} });
  expect(ids()).toEqual(["no_bids"]);
  game.openLedger({ ...healthy, turnId: 5 });
  expect(ids()).toEqual([]);
});

test("a refused call is seen though it is accepted at once, and a probe's refusal is not", () => {
  const { game, start, ids } = setUp();
  const call = (tool, status, isProbe = false) =>
    game.tables.tool_calls.put({
      turnId: 4,
      ticketId: null,
      tool,
      args: {},
      isProbe,
      status,
      reason: "No",
      ms: 1,
      timestamp: start,
    });
  call("closed_bid", "refused", true);
  call("execute_transaction", "refused");
  call("save_menu", "refused");
  expect(ids(120_000)).toEqual(["refused_call/save_menu"]);
  call("save_menu", "done");
  expect([ids(1000), ids(120_000)]).toEqual([["refused_call/save_menu"], []]);
});

test("a new rule stays up for its turn, and a flood of notices is cut short", () => {
  const { game, alerts, ids } = setUp();
  for (const subject of "abcdef") game.notify({ kind: "unknown_event", subject, text: subject });
  game.notify({ kind: "new_rule", subject: "maxPrice", text: "Prices of at most 300." });
  expect(alerts(120_000)).toHaveLength(4);
  expect(alerts()).toContainEqual(
    expect.objectContaining({ title: "New rule", detail: "Prices of at most 300." }),
  );
  game.enter(5, "speaking");
  expect(ids(120_000)).toEqual([]);
});

test("a failing model stays up through turns with no call, and another model's answers", () => {
  const { game, start, ids } = setUp();
  const [call] = game.tables.model_calls.find({ turnId: 4 });
  const store = (timestamp, change) => game.tables.model_calls.put({ ...call, timestamp, ...change });
  for (const ms of [1, 2, 3]) store(start + ms, { outcome: "failed", reason: "HTTP 500" });
  store(start + 4, { model: "large" });
  game.enter(20, "speaking");
  expect(ids(600_000)).toEqual(["model_failing"]);
  store(start + 5, { turnId: 20 });
  expect(ids(600_000)).toEqual([]);
});

test("a lead that was held is lost until it is won back", () => {
  const { game, alerts, ids } = setUp();
  const rank = (turnId, ...ids) =>
    game.tables.intel_rankings.putAll(
      ids.map((restaurantId, place) => {
        return {
          turnId,
          restaurantId,
          rank: place + 1,
          name: MARKUP,
          balance: 900 - place * 100,
          reputation: 100,
        };
      }),
    );
  rank(4, 1, 2);
  rank(5, 2, 1);
  expect(alerts()).toMatchObject([
    { id: "lost_lead", detail: `After turn 5 we are 2nd, 100 behind ${MARKUP}.` },
  ]);
  rank(6, 1, 2);
  expect(ids()).toEqual([]);
});
