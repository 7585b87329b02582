import { Command } from "@langchain/langgraph";
import { expect, it } from "vitest";
import { guardLiveGame } from "./live.ts";
import { openThread } from "./testing/thread.ts";

it("places nothing when the basket of a new plan is refused", async () => {
  const thread = await openThread({ approveBids: true });
  await thread.skipPhases(2);
  await thread.run(new Command({ resume: "refuse" }));
  const asked = await thread.run({ events: [{ type: "limits_changed", data: {} }] });
  expect(asked.__interrupt__).toHaveLength(1);
  expect((await thread.run(new Command({ resume: "refuse" }))).bids).toEqual([]);
});

it("takes one answer to the bridge's question about a second basket", async () => {
  const { provide } = guardLiveGame({ memory: { liveState: { turn: 1 }, ledger: { bids: [] } } }, undefined);
  const step = (run_id, metadata, run = async () => ({})) =>
    provide({
      name: "approve_bids",
      state: { plan: { turn: 1 } },
      config: { metadata, configurable: { run_id } },
      run,
    });
  await expect(step("fork")).rejects.toThrow(/only the bridge/);
  const interrupt = () => Promise.reject(new Error("interrupt"));
  await expect(step("question", { sentBy: "bridge" }, interrupt)).rejects.toThrow("interrupt");
  await expect(step("answer")).resolves.toEqual({});
  await expect(step("later fork")).rejects.toThrow(/only the bridge/);
});
