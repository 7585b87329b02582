import { range } from "es-toolkit";
import { pino } from "pino";
import { expect, it } from "vitest";
import { Checkpointer } from "../memory/checkpointer.ts";
import { openCheckpoints } from "../memory/database.ts";
import { outgoing } from "../nodes/messages.ts";
import { withDependencies } from "../nodes/step.ts";
import { PAST_TURNS_KEPT, runInProcess, runOnThreads } from "./run.ts";
import { createGraph } from "./supervisor.ts";

it("keeps the turn lane's threads of past turns, within the bound", async () => {
  const threads = new Set();
  let turn;
  const run = runOnThreads(
    async (thread) => {
      threads.add(thread);
      return { followUps: [], clock: { game: 1, turn } };
    },
    async (outdated) => {
      for (const thread of outdated([...threads])) threads.delete(thread);
    },
  );
  for (turn of range(1, 31)) for (const lane of ["phase", "turn", "orders"]) await run(lane, []);
  const turnsOf = (lane) =>
    [...threads].filter((name) => name.endsWith(lane)).map((name) => Number(/turn-(\d+)/.exec(name)[1]));
  expect(turnsOf("/turn")).toEqual(range(30 - PAST_TURNS_KEPT.turn, 31));
  expect(turnsOf("/orders")).toEqual([28, 29, 30]);
});

it("ends a run that was routed ahead as it ends one that the Patron routed", async () => {
  const memory = { gameId: 1, liveState: { turn: 4, phase: "serving" } };
  const heard = [];
  function maitre({ task }) {
    heard.push(task);
    return { sent: [outgoing("check_meals", {}, task[0].data.clientName.length)] };
  }
  const provide = withDependencies({ memory });
  const checkpointer = new Checkpointer(openCheckpoints(":memory:"), pino({ level: "silent" }));
  const graph = createGraph({ provide, checkpointer, extensions: [{ replace: { maitre } }] });
  const thread = (thread_id) => ({ configurable: { thread_id } });
  const run = runInProcess(graph, { memory });

  // The second batch shows that the first one's follow-ups are cleared.
  for (const names of [["Ada", "Grace"], ["Al"]]) {
    const events = names.map((clientName) => ({
      type: "client_spawned",
      data: { clientName, orderText: "" },
    }));
    const routed = await graph.invoke({ events }, thread("routed"));
    const branches = heard.splice(0);
    expect(await run("orders", events)).toEqual(routed.followUps);
    expect(heard.splice(0)).toEqual(branches);
    await checkpointer.prune(() => []);
    expect((await graph.getState(thread("start/orders"))).values).toEqual(routed);
    expect(routed.followUps).toHaveLength(names.length);
  }
});
