import { delay } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { seatOrder } from "../arena/rules/crowd.ts";
import { readText } from "../files.ts";
import { until, withModel } from "../testing/play.ts";
import { EMPTY_STREET, fixedStrategy } from "../testing/service.ts";
import { describeRoles } from "./describe-roles.ts";
import { replayWithRoles } from "./questions.ts";
import { only, readRecording } from "./recording.ts";
import { replayRecording } from "./replay.ts";
import { record } from "./testing/record.ts";

const pick = (name, { dishes }) => ({
  dish: dishes.findIndex((dish) => dish.name === name),
  intolerances: [],
});
const ADVICE = { notes: "Fine.", price: "keep", stock: "keep" };

test("questions are recorded, a changed prompt is reported, and a model is asked again", async () => {
  const endpoint = await startFakeEndpoint(({ data }) => (data.order ? pick("Comet Salad", data) : ADVICE));
  onTestFinished(endpoint.close);
  const { file } = await record({
    strategy: fixedStrategy(),
    arena: EMPTY_STREET,
    rig: withModel(endpoint),
    async script(table) {
      await until(table, 1, "serving");
      await delay(1000);
      table.arena.act((game) => seatOrder(game, table.seat, { dish: "Comet Salad", text: "the usual" }));
    },
  });
  expect(readText(file)).toContain('{"order":"the usual","dishes":[');
  const recording = readRecording(file, () => {});
  const replay = (model) =>
    replayWithRoles(
      (onQuestion) => replayRecording(recording, async () => fixedStrategy(), { onQuestion }),
      [],
      model,
    );

  const same = await replay();
  expect(same).toMatchObject({
    differences: 0,
    roles: ["maitre", "evaluator"].map((role) => ({
      role,
      isPromptChanged: false,
      questions: 1,
      newQuestions: 0,
      recorded: { calls: 1 },
      replayed: null,
    })),
  });
  expect(same.roles[0].recorded.tokens).toBeGreaterThan(100);

  only(recording[0].entries, "reply").find(({ prompt }) => prompt).prompt = "Always answer null";
  const { roles } = await replay();
  expect(roles.map(({ isPromptChanged }) => isPromptChanged)).toEqual([true, false]);
  expect(describeRoles(roles).at(-1)).toMatch(/^The Maître's prompt has changed.*Add --model/);

  const calls = [];
  const again = await replay({
    calls,
    async ask({ role, data }) {
      calls.push({ role, inputTokens: 30, outputTokens: 4, ms: 500, outcome: "ok" });
      return data.order ? pick("Slow Stew", data) : { ...ADVICE, notes: "Other words." };
    },
  });
  expect(again.roles.map(({ replayed }) => replayed)).toMatchObject([
    { tokens: 34, ms: 500, changedAnswers: [{ turn: 1, data: { order: "the usual" } }] },
    { changedAnswers: [] },
  ]);
  expect(again.turns[0].differences).toContainEqual(
    expect.objectContaining({ kind: "order", recorded: "Comet Salad", replayed: "Slow Stew" }),
  );
});
