import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { outgoing } from "../nodes/messages.ts";
import { takeBugs } from "../nodes/testing/fail-on-bugs.ts";
import { createBridge } from "./bridge.ts";

const log = pino({ level: "silent" });
const order = (clientName) => ({ type: "client_spawned", data: { clientName, orderText: "Soup" } });
const plate = { type: "preparation_complete", data: { dish: "Soup" } };
const phase = { type: "game_phase_changed", data: { phase: "stopped" } };

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** Each run takes `ms[lane]`, and answers with `followUps(run)`. */
function bridgeOf(ms, followUps = () => []) {
  const runs = [];
  const bridge = createBridge(
    async (lane, events) => {
      runs.push({ lane, events, at: Date.now() });
      await new Promise((resolve) => setTimeout(resolve, ms[lane] ?? 1));
      return followUps(runs.at(-1), runs.length);
    },
    { now: () => Date.now() },
    log,
  );
  return { bridge, runs };
}

it("runs one batch at a time in a lane, while other lanes go on", async () => {
  const { bridge, runs } = bridgeOf({ orders: 100 });
  for (const message of [order("a"), order("b"), plate, order("c")]) bridge.push(message);
  await vi.runAllTimersAsync();
  expect(runs).toEqual([
    { lane: "orders", events: [order("a")], at: 0 },
    { lane: "plates", events: [plate], at: 0 },
    { lane: "orders", events: [order("b"), order("c")], at: 100 },
  ]);
});

it("lets a phase change finish before any other lane starts", async () => {
  const { bridge, runs } = bridgeOf({ phase: 5 });
  bridge.push(phase);
  bridge.push(plate);
  await vi.runAllTimersAsync();
  expect(runs.map(({ lane, at }) => [lane, at])).toEqual([
    ["phase", 0],
    ["plates", 5],
  ]);
});

it("brings the same follow-up back once, at its earliest time", async () => {
  const looks = [300, 50, 200].map((delayMs) => outgoing("check_meals", {}, delayMs));
  const { bridge, runs } = bridgeOf({}, ({ lane }) => (lane === "orders" ? looks : []));
  bridge.push(order("a"));
  await vi.runAllTimersAsync();
  expect(runs.slice(1)).toEqual([{ lane: "reconcile", events: [looks[0].message], at: 51 }]);
});

it("treats a failed run as a gap, and goes on", async () => {
  const { bridge, runs } = bridgeOf({}, (_, count) => {
    if (count === 1) throw new Error("boom");
    return [];
  });
  bridge.push(order("a"));
  bridge.push(order("b"));
  await vi.runAllTimersAsync();
  expect(runs.map(({ events }) => events[0].type)).toEqual([
    "client_spawned",
    "client_spawned",
    "events_missed",
  ]);
  expect(takeBugs()).toMatchObject([{ message: "a run in the orders lane failed: boom" }]);
});
