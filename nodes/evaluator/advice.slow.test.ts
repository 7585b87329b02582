import { delay, sumBy } from "es-toolkit";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { play, until, withModel } from "../../evals/testing/play.ts";
import { Checkpointer } from "../../memory/checkpointer.ts";
import { babble, hang, startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";

const isEvaluators = ({ instructions }) => instructions.includes("You are the Evaluator");
const advises = (move: string) => () => ({ notes: "A fine\u001b[2J turn.", price: move, stock: move });

async function playWith(script, { maxRealMs = 10_000, ...options } = {}) {
  const endpoint = await startFakeEndpoint((request) => (isEvaluators(request) ? script(request) : babble()));
  onTestFinished(endpoint.close);
  const logs = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  let checkpoints;
  const rig = (built, clock) => {
    checkpoints = built.checkpoints;
    return withModel(endpoint, { maxRealMs })(built, clock);
  };
  const { tables } = (await play({ ...options, rig, log })).deps.memory;
  return {
    tables,
    logs,
    checkpointer: new Checkpointer(checkpoints, log),
    requests: endpoint.requests.filter(isEvaluators),
    plan: (turnId: number) => tables.turn_books.find({ turnId })[0]!.plan,
    summary: (turnId: number) => tables.turn_summary.find({ turnId })[0]!,
  };
}

test("a recommendation changes the next plan, and the notes reach the next turn's state", async () => {
  const kept = await playWith(advises("keep"));
  const raised = await playWith(advises("raise"));
  const units = ({ bids }) => sumBy(bids, ({ quantity }) => quantity);
  expect(raised.plan(1)).toEqual(kept.plan(1));
  expect(raised.summary(1).nudge.stock).toBe(1.03);
  expect(units(raised.plan(2))).toBeGreaterThan(units(kept.plan(2)));

  const { notes } = raised.summary(1);
  expect(notes).toContain("The model: A fine [2J turn.");
  const history = raised.checkpointer.list({ configurable: { thread_id: "game-1/turn-2/turn" } });
  const seen = [];
  for await (const { checkpoint } of history) seen.push(checkpoint.channel_values.notes);
  expect(seen).toContain(notes);
  expect(
    sumBy(raised.tables.model_calls.find({ turnId: 2 }), (call) => call.inputTokens + call.outputTokens),
  ).toBeLessThan(4000);
});

test("the prompt holds only numbers, whatever rivals and customers write", async () => {
  const { requests } = await playWith(advises("keep"), {
    arena: { switches: { hostileMessages: 20, freeWording: 0.2 } },
  });
  expect(requests.map(({ data }) => data.map(({ turn }) => turn))).toEqual([[1], [2, 1]]);
  expect(new Set(requests.map(({ instructions }) => instructions)).size).toBe(1);
  for (const value of requests.flatMap(({ data }) => data.flatMap(Object.values)))
    expect(value).toBeTypeOf("number");
});

test("a model that hangs delays neither the intel nor the next plan, and the rules' notes stand", async () => {
  const seen = {};
  async function script(table) {
    const { tables } = table.deps.memory;
    await until(table, 1, "stopped");
    while (
      tables.intel_competitor_meals.find({ turnId: 1 }).every((meal) => meal.restaurantId === table.seat)
    ) {
      await delay(100);
    }
    seen.callsEndedByIntel = tables.model_calls.count({ role: "evaluator" });
    await until(table, 2, "speaking");
    await delay(2000);
    seen.isPlanned = tables.turn_books.count({ turnId: 2 }) === 1;
  }
  // At this speed the stopped phase ends long before the model's own deadline.
  const { summary, tables } = await playWith(hang, { maxRealMs: 200, script, arena: { speed: 6 } });
  expect(seen).toEqual({ callsEndedByIntel: 0, isPlanned: true });
  expect(tables.model_calls.find({ turnId: 1, role: "evaluator" })).toMatchObject([{ outcome: "failed" }]);
  expect(summary(1).notes).toMatch(/^Profit /);
  expect(summary(1).notes).not.toContain("The model");
});
