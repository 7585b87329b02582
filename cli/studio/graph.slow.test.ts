import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { recipes, saveFiles } from "../../evals/replay/saved/testing/replies.ts";
import { record } from "../../evals/replay/testing/record.ts";
import { until } from "../../evals/testing/play.ts";
import { basketUnits } from "../../game/tools.ts";
import { changeStandingOrders } from "../../memory/limits.ts";
import { pricesOf } from "../../nodes/channels.ts";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { classic } from "../../strategy/classic.ts";
import { openThread } from "./testing/thread.ts";

const before = (node) => ({ interruptBefore: [node] });

it.each([
  { seed: 1, strategy: "adaptive" },
  { seed: 1, strategy: "adaptive", world: "swindlers" },
  { seed: 1, strategy: "adaptive", world: "traders" },
  { seed: 2, world: "large-crowd" },
])("serves a turn in at most 80 checkpoints, and shows each customer's calls: %j", async (context) => {
  const thread = await openThread(context);
  const { arena, tickets } = await thread.send("play a turn");
  expect(await thread.checkpoints()).toBeLessThanOrEqual(80);
  const served = tickets.filter(({ outcome }) => outcome === "served");
  expect([tickets.length, served.length]).toEqual([arena.orders, arena.served]);
  expect(served).not.toEqual([]);
  for (const { calls, interpretedDish: dish_name, clientId: client_id } of served) {
    expect(calls).toContainEqual({
      tool: "serve_dish",
      args: { dish_name, client_id },
      status: "done",
      reason: null,
    });
  }
  expect(served[0].calls[0].tool).toBe("prepare_dish");
});

it("plays a turn phase by phase in at most 80 checkpoints too, and serves everyone", async () => {
  const thread = await openThread({ strategy: "adaptive" });
  const { clock, arena } = await thread.skipPhases(5);
  expect([clock.phase, arena.lost]).toEqual(["stopped", 0]);
  expect(await thread.checkpoints()).toBeLessThanOrEqual(80);
});

it("enters service with no look at an empty room, and looks once a customer has come", async () => {
  const thread = await openThread({ world: "small-crowd" });
  await thread.skipPhases(3);
  await thread.send("next phase", before("maitre"));
  expect((await thread.state()).next).toEqual([]);
  const { tickets } = await thread.send({ order: "", name: "Ada" });
  expect(tickets.find(({ clientName }) => clientName === "Ada").outcome).toBe("served");
});

it("plays the same turn when it stops for an hour before every visit of the sandbox", async () => {
  const context = { seed: 3, world: "small-crowd" };
  const straight = await (await openThread(context)).send("play a turn");
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, advanceTimeDelta: 1 });
  onTestFinished(() => vi.useRealTimers());
  const thread = await openThread(context);
  let paused = await thread.send("play a turn", before("sandbox"));
  while ((await thread.state()).next.length > 0) {
    vi.setSystemTime(Date.now() + 3_600_000);
    paused = await thread.resume(before("sandbox"));
  }
  expect(straight.arena.served).toBeGreaterThan(0);
  expect([paused.arena, paused.tickets]).toEqual([straight.arena, straight.tickets]);
});

describe("an edit takes effect", () => {
  it("to the Chef's request", async () => {
    const thread = await openThread();
    const { request, plan } = await thread.skipPhases(1);
    expect(request).toEqual(basketUnits(plan.bids));
    const [first, second] = plan.bids;
    await thread.edit({ request: { [first.ingredient]: first.quantity, [second.ingredient]: 77 } });
    expect((await thread.send("next phase")).bids).toEqual([first, { ...second, quantity: 77 }]);
  });

  it("to the plan, after the Chef's request", async () => {
    const thread = await openThread();
    const { plan } = await thread.skipPhases(1);
    await thread.send("next phase", before("magazzini"));
    await thread.edit({ plan: { ...plan, bids: plan.bids.slice(0, 2) } });
    expect((await thread.resume()).bids).toEqual(plan.bids.slice(0, 2));
  });

  it("to the bids, while the auction is open", async () => {
    const thread = await openThread();
    const [{ ingredient }] = (await thread.skipPhases(2)).bids;
    await thread.edit({ bids: [{ ingredient, bid: 3, quantity: 4 }] });
    expect((await thread.send("next phase")).arena.balance).toBe(2000 - 12);
  });

  it.each(["before the Chef", "after the menu is saved"])("to the stock, %s", async (when) => {
    const thread = await openThread();
    await thread.skipPhases(2);
    const { stock } = await thread.send("next phase", when === "before the Chef" ? before("chef") : {});
    const { menu: usual } = await (await openThread()).skipPhases(3);
    const [scarce] = Object.keys(stock);
    await thread.edit({ stock: { ...stock, [scarce]: 0 } });
    const { menu } = await (when === "before the Chef" ? thread.resume() : thread.send("next phase"));
    expect(menu.length).toBeGreaterThan(0);
    expect(menu.length).toBeLessThan(usual.length);
  });

  it.each([["chef"], ["door"], []])("to the menu, with a stop before %s", async (...interruptBefore) => {
    const thread = await openThread();
    const { plan } = await thread.skipPhases(2);
    await thread.send("next phase", { interruptBefore });
    const dish = { name: plan.menu[0].name, price: 77 };
    await thread.edit({ menu: [dish] });
    if (interruptBefore.length > 0) await thread.resume();
    const { menu, tickets, arena } = await thread.send({ order: "", name: "Ada" });
    expect(menu).toEqual([dish]);
    expect(tickets.find(({ clientName }) => clientName === "Ada")).toMatchObject({
      outcome: "served",
      price: 77,
    });
    expect(arena.revenue).toBe(77 * arena.served);
  });

  it("to the Evaluator's notes and nudge", async () => {
    const plan = vi.spyOn(classic, "plan");
    onTestFinished(() => plan.mockRestore());
    const thread = await openThread({ world: "small-crowd" });
    expect((await thread.send("play a turn")).notes).toMatch(/^Profit/);
    const advice = { notes: "Charge more.", nudge: { price: 1.05, stock: 1 } };
    await thread.edit(advice);
    await thread.send("next phase");
    expect(plan.mock.lastCall[1]).toMatchObject({ turn: 2, ...advice });
  });
});

it("answers a rival along the edges, by way of the Patron's escalation", async () => {
  const thread = await openThread();
  await thread.send("message: Let us form an alliance.", before("escalation"));
  expect((await thread.state()).next).toEqual(["escalation"]);
  expect((await thread.resume()).talk.map(({ direction }) => direction)).toEqual(["IN", "OUT"]);
});

it.each([
  [{ order: "", dish: "Toast" }, /no recipe called "Toast"/],
  [{ message: "Hello", from: 1 }, /no rival 1\. Give one of 2, 3/],
])("refuses %j", async (command, error) => {
  await expect((await openThread()).send(command)).rejects.toThrow(error);
});

describe("a recorded turn", () => {
  it("is played to the same bids and dishes, by the strategy that played it", async () => {
    const { folder, deps } = await record({ strategy: "classic" });
    const thread = await openThread({ recordedTurn: { path: folder, turn: 2 } }, { STRATEGY: "adaptive" });
    expect((await thread.send("next phase")).clock).toMatchObject({ turn: 2, phase: "speaking" });
    await expect(thread.send("message: hello")).rejects.toThrow(/has its own customers and rivals/);

    const { bids, tickets } = await thread.send("play a turn");
    const outcomes = (all) =>
      all.map((ticket) => [ticket.clientName, ticket.interpretedDish, ticket.outcome]);
    expect(bids).toEqual(deps.memory.ledger.bids);
    expect(tickets).not.toEqual([]);
    expect(outcomes(tickets)).toEqual(outcomes(deps.memory.service.tickets));
    await expect(thread.send("next phase")).rejects.toThrow(/nothing left to play/);
  });

  it("is refused when that strategy is not at hand", async () => {
    const { folder } = await record({ strategy: { ...classic, name: "mine" }, arena: { turns: 1 } });
    const recordedTurn = { path: folder, turn: 1 };
    await expect((await openThread({ recordedTurn })).send("next phase")).rejects.toThrow(
      /your own strategy "mine"/,
    );
    expect(
      (await (await openThread({ recordedTurn, strategy: "classic" })).send("next phase")).plan.turn,
    ).toBe(1);
  });

  describe("under a standing order that swapped the strategy", () => {
    /** `classic` is configured, and plays turn 1. Turn 2 is played by `strategy`. */
    async function recordSwap(strategy) {
      const { folder, deps } = await record({
        strategy: "classic",
        rig: (options) => ({ ...options, loadStrategy: async () => adaptive }),
        async script(table) {
          await until(table, 1, "stopped");
          changeStandingOrders(table.db, () => ({ limits: {}, strategy }));
        },
      });
      return { recordedTurn: { path: folder, turn: 2 }, ledger: deps.memory.ledger };
    }

    it("is played by that one in every run, or by the one in the context", async () => {
      const { recordedTurn, ledger } = await recordSwap("adaptive");
      const replan = vi.spyOn(classic, "replan");
      onTestFinished(() => replan.mockRestore());
      const { bids, menu } = await (await openThread({ recordedTurn })).skipPhases(3);
      expect([bids, menu]).toEqual([ledger.bids, pricesOf(ledger.finalPlan.menu)]);
      expect(replan).not.toHaveBeenCalled();

      await (await openThread({ recordedTurn, strategy: "classic" })).skipPhases(3);
      expect(replan).toHaveBeenCalled();
    });

    it("is refused when it is a module that the user never set", async () => {
      const { recordedTurn } = await recordSwap("/elsewhere/theirs.mjs");
      await expect((await openThread({ recordedTurn })).send("next phase")).rejects.toThrow(
        /swapped in the module .*theirs.mjs/,
      );
    });
  });

  it("opens from another team's log", async () => {
    const [{ name }] = recipes;
    const events = [
      { type: "game_started", data: { turn_id: 7 } },
      { type: "client_spawned", data: { clientName: "Noor", orderText: `I'd like a ${name}` } },
    ];
    const folder = saveFiles({ "log.json": events, "recipes.json": recipes });
    const recordedTurn = { path: join(folder, "log.json"), recipes: join(folder, "recipes.json"), turn: 7 };
    const { bids, stock, tickets } = await (await openThread({ recordedTurn })).send("play a turn");
    expect(bids).not.toEqual([]);
    expect(stock).not.toEqual({});
    expect(tickets).toMatchObject([{ clientName: "Noor", interpretedDish: name }]);
  });

  it("opens from format 1", async () => {
    const path = join(import.meta.dirname, "../../evals/replay/testing/format-1.jsonl.br");
    const { tickets } = await (
      await openThread({ recordedTurn: { path, turn: 3 }, strategy: "classic" })
    ).send("play a turn");
    expect(tickets.filter(({ outcome }) => outcome === "served")).toHaveLength(20);
  });
});
