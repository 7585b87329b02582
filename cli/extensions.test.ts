import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { teamOf } from "../evals/arena/rules/table.ts";
import { readRecording } from "../evals/replay/recording.ts";
import { replayRecording } from "../evals/replay/replay.ts";
import { record, scratch } from "../evals/replay/testing/record.ts";
import { playService } from "../evals/testing/service.ts";
import { takeBugs } from "../nodes/testing/fail-on-bugs.ts";
import { classic } from "../strategy/classic.ts";
import { loadExtensions } from "./load-extensions.ts";
import { openThread } from "./studio/testing/thread.ts";

/** Outside the checkout, where no package can be imported. */
function moduleAt(source?) {
  const path = join(scratch(), "mine.mjs");
  if (source) writeFileSync(path, source);
  else copyFileSync(join(import.meta.dirname, "../examples/health-inspection.mjs"), path);
  return path;
}

describe("the example", () => {
  it("meets each inspection in play, and its replay shows when it is left out", async () => {
    const extensions = await loadExtensions([moduleAt()]);
    const { folder, deps, arena, seat } = await record({ strategy: "classic", extensions });
    const { tables } = deps.memory;
    expect(tables.tool_calls.find({ tool: "pay_inspection" })).toMatchObject([
      { args: { inspection_id: 1 }, status: "done" },
      { args: { inspection_id: 2 }, status: "done" },
    ]);
    expect(teamOf(arena.game, seat).notes).toEqual({ paid: 2 });
    expect(tables.notices.find().filter(({ kind }) => kind.startsWith("unknown_"))).toEqual([]);

    const replayWith = (given) =>
      replayRecording(
        readRecording(folder, () => {}),
        async () => classic,
        { extensions: given },
      );
    expect((await replayWith(extensions)).differences).toBe(0);
    expect((await replayWith([])).turns[0].differences).toMatchObject([{ kind: "call", replayed: null }]);
  });

  it("is a node that Studio can stop at, for the arena's event and for one sent by hand", async () => {
    const thread = await openThread({}, { EXTENSIONS: moduleAt() });
    await thread.skipPhases(2);
    const stop = { interruptBefore: ["inspector"] };
    const { arena: unpaid } = await thread.send("next phase", stop);
    expect((await thread.state()).next).toContain("inspector");
    expect((await thread.resume()).arena.balance).toBe(unpaid.balance - 50);

    const { task } = await thread.send({ event: "health_inspection", data: { id: 7, fee: 1 } }, stop);
    expect(task).toContainEqual({
      type: "other_event",
      data: { name: "health_inspection", payload: { id: 7, fee: 1 } },
    });
  });
});

it("replaces a step around the built-in one, and a whole role", async () => {
  const extensions = await loadExtensions([
    moduleAt(`export default ({ outgoing }) => ({
      replace: {
        save_menu: (state, _, builtIn) =>
          builtIn({ ...state, revised: { ...state.revised, menu: state.revised.menu.map((dish) => ({ ...dish, price: 77 })) } }),
        evaluator: ({ task }, { memory }) => void memory.notify({ kind: "mine", subject: task[0].type, text: "" }),
      },
    });`),
  ]);
  const { audit, tables } = await playService(async (order) => order("Quick Toast"), { extensions });
  expect(audit).toMatchObject({ served: 1, revenue: 77 });
  expect(tables.turn_summary.count()).toBe(0);
  expect(tables.notices.find({ kind: "mine" })).toMatchObject([{ subject: "turn_ended" }]);
});

it("says so when a whole role's replacement calls a built-in step", async () => {
  const extensions = [{ replace: { evaluator: (_, __, builtIn) => builtIn() } }];
  await expect(playService(async () => {}, { extensions })).rejects.toThrow(
    /evaluator failed: .*no built-in step/,
  );
  takeBugs();
});

it("plays on past a node that throws, and past an event that does not fit its schema", async () => {
  const extensions = await loadExtensions([
    moduleAt(`export default ({ z }) => ({
      events: { storm: z.object({ force: z.int() }) },
      nodes: { shelter: { on: "storm", run() { throw new Error("no roof"); } } },
      arena: { onPhase: ({ phase, emit }) => phase === "serving" && [emit("storm", { force: 9 }), emit("storm", null)] },
    });`),
  ]);
  let table;
  const game = playService(
    async (order, given) => {
      table = given;
      order("Quick Toast");
    },
    { extensions },
  );
  await expect(game).rejects.toThrow("shelter failed: no roof");
  expect(takeBugs()).toHaveLength(1);
  expect(table.deps.memory.tables.turn_summary.find()).toMatchObject([{ dishesServed: 1 }]);
  expect(table.deps.memory.tables.notices.find({ subject: "storm" })[0].text).toMatch(/does not fit/);
});

it.each([
  ["export default 3", /its default export: .*expected object/],
  ["export default { node: {} }", /Unrecognized key: "node"/],
  ["export default { events: { storm: {} } }", /events.storm: must be a zod schema/],
  ['export default { nodes: { a: { on: "storm", run() {} } } }', /"storm", which its events do not list/],
  [
    'export default ({ z }) => ({ events: { a: z.any() }, nodes: { chef: { on: "a", run() {} } } })',
    /"chef" is taken/,
  ],
  [
    'export default ({ z }) => ({ events: { message: z.any() }, nodes: { a: { on: "message", run() {} } } })',
    /built-in event/,
  ],
  ["export default { replace: { cook() {} } }", /no "cook" to replace. Give one of .*save_menu/],
  ["export default {", /Cannot load the extension in .*mine.mjs/],
])("refuses %s", async (source, error) => {
  await expect(loadExtensions([moduleAt(source)])).rejects.toThrow(error);
});
