import fc from "fast-check";
import { expect, it } from "vitest";
import { outgoing, routeOf } from "../nodes/messages.ts";
import { lanesDue, MAX_QUEUED, nextDueAt, postEvent, postFollowUp, takeBatch } from "./scheduler.ts";

const plate = { type: "preparation_complete", data: { dish: "Soup" } };

it("hands out the most urgent first, and refuses past its limit", () => {
  const queue = {};
  const [ended, started] = [outgoing("turn_ended", { turn: 1 }), outgoing("turn_started", { turn: 2 })];
  for (const followUp of [ended, started]) postFollowUp(queue, followUp, 0);
  expect([takeBatch(queue, "turn", 0), takeBatch(queue, "turn", 0)]).toEqual([
    [started.message],
    [ended.message],
  ]);
  expect(Array.from({ length: MAX_QUEUED + 1 }, () => postEvent(queue, plate, 0)).indexOf(false)).toBe(
    MAX_QUEUED,
  );
});

it("holds a follow-up until its time", () => {
  const queue = {};
  postFollowUp(queue, outgoing("serve", {}, 50), 100);
  expect([lanesDue(queue, 149), nextDueAt(queue, 149)]).toEqual([[], 150]);
  expect([lanesDue(queue, 150), nextDueAt(queue, 150)]).toEqual([["plates"], Infinity]);
});

it("runs every event once, one type to a run, in order within a type and within the phase lane", () => {
  const types = [
    "game_started",
    "game_phase_changed",
    "client_spawned",
    "preparation_complete",
    "new_message",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...types), { maxLength: 150, size: "max" }), (arrivals) => {
      const events = arrivals.map((type, id) => ({ type, data: { id } }));
      const queue = {};
      for (const event of events) postEvent(queue, event, 0);
      const runs = [];
      for (let [lane] = lanesDue(queue, 0); lane; [lane] = lanesDue(queue, 0))
        runs.push(takeBatch(queue, lane, 0));
      for (const run of runs) expect(new Set(run.map(({ type }) => type)).size).toBe(1);
      const byLane = (messages) =>
        ["phase", "orders", "plates", "talk"].flatMap((lane) =>
          messages.filter((message) => routeOf(message).lane === lane),
        );
      expect(runs.flat()).toEqual(byLane(events));
    }),
    { seed: 1 },
  );
});
