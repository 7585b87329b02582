import { expect, test, vi } from "vitest";
import { seatOrder } from "../rules/crowd.ts";
import { DISH, openArena } from "../testing/play.ts";

const TURN_MS = 363_000;
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

test.each([
  ["tooManyRequests", [429], false, 0],
  ["serverError", [500, 502, 503], false, 0],
  ["slow", [200], true, 3000],
  ["hang", [504], false, 60_000],
  ["lostReply", [502], true, 0],
])("%s answers %j; takes effect: %s; within %i ms", async (fault, statuses, isOpen, wait) => {
  const { arena, callTool } = openArena({ faults: { [fault]: 1 } });
  const answered = vi.fn();
  const reply = callTool("update_restaurant_is_open", { is_open: true }).finally(answered);
  await pass(0);
  if (wait > 0) expect(answered).not.toHaveBeenCalled();
  await pass(wait);
  expect(statuses).toContain((await reply).status);
  expect([arena.game.state.teams[0].isOpen, arena.faultsStruck]).toEqual([isOpen, { [fault]: 1 }]);
});

test.each([
  ["streamDrop", "broken", 200],
  ["streamEnd", "ended", 200],
  ["streamSilence", "open", 409],
])("%s leaves the stream %s, and a second one gets %i", async (fault, state, status) => {
  const { listen, request } = openArena({ faults: { [fault]: 1 } });
  const stream = await listen();
  await pass(TURN_MS);
  expect(stream.state).toBe(state);
  expect(stream.lines.join()).not.toContain("stopped");
  expect((await request("/events/1")).status).toBe(status);
});

const STARTED = '{"type":"game_started","data":{"turn_id":1}}';

test.each([
  ["lostEvent", []],
  ["repeatedEvent", [STARTED, STARTED]],
  ["malformedEvent", [STARTED.slice(0, 22)]],
])("%s", async (fault, lines) => {
  const { listen } = openArena({ faults: { [fault]: 1 }, seats: [1], start: "connected" });
  const stream = await listen();
  await pass(1000);
  expect(stream.lines).toEqual(["connected", ...lines]);
});

test("conflict refuses a reconnection, never the first stream", async () => {
  const { request } = openArena({ faults: { conflict: 1 } });
  const first = await request("/events/1");
  await first.body.cancel();
  expect([first.status, (await request("/events/1")).status]).toEqual([200, 409]);
});

test("staleMeals shows a meal 3 s later", async () => {
  const { arena, request } = openArena({ faults: { staleMeals: 1 } });
  await pass(183_000);
  arena.act((game) => seatOrder(game, 1, { dish: DISH }));
  for (const [wait, meals] of [
    [3299, 0],
    [1, 1],
  ]) {
    await pass(wait);
    expect(await (await request("/meals?turn_id=1&restaurant_id=1")).json()).toHaveLength(meals);
  }
});

test("reset starts the game again, once", async () => {
  const { arena, listen } = openArena({ faults: { reset: 1 }, turns: 2 });
  const stream = await listen();
  await pass(6 * TURN_MS);
  expect(stream.lines.filter((line) => line.includes("game_reset"))).toHaveLength(1);
  expect(arena.game.state).toMatchObject({ isOver: true, teams: [{ balance: 3000 }, { balance: 3000 }] });
});
