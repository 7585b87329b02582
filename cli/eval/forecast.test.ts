import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { run, scratchFolder } from "../testing/run.ts";

const recipes = generateRecipes();
const menu = recipes.slice(0, 10).map(({ name }) => ({ name, price: 200 }));
const turnOf = (turn, changes = {}) => ({
  game: "trial",
  turn,
  restaurants: [
    {
      id: 1,
      reputation: 100,
      open: true,
      closedEarly: false,
      menu,
      revenue: 800,
      orders: Array(4).fill(menu[0].name),
    },
    { id: 2, reputation: 90, open: true, closedEarly: null, menu, revenue: 600, orders: null, ...changes },
    { id: 3, reputation: 100, open: false, closedEarly: false, menu: [], revenue: null, orders: null },
  ],
});

/** Runs the command on a folder of these files. */
function forecastOn(files, ...args) {
  const [folder, other] = [scratchFolder(), scratchFolder()];
  for (const [name, json] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(json));
  writeFileSync(join(other, "recipes.json"), JSON.stringify(recipes));
  return run([
    "eval",
    "forecast",
    folder,
    ...args.map((arg) => arg.replace("RECIPES", join(other, "recipes.json"))),
  ]);
}

test("scores panel files in the order of their turns, and warns of other files", async () => {
  const files = { "a.json": turnOf(10), "b.JSON": turnOf(9), "notes.json": {} };
  const { stdout, stderr } = await forecastOn(files, "--recipes", "RECIPES", "--json");
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ turns: 2, outcomes: 4, heldOut: null, orders: { outcomes: 2 } });
  expect(report.forecasts.map(({ turn, seen }) => [turn, seen]).join(" ")).toBe("9,4 9,3 10,4 10,3");
  expect(report.coverage).toBe(
    report.forecasts.filter(({ low, seen, high }) => low <= seen && seen <= high).length / 4,
  );
  expect(stderr).toMatch(/notes.json is not a panel file/);
}, 60_000);

test("scores a recording", async () => {
  const { stdout } = await run(["eval", "forecast", resolve("evals/gate/recording.jsonl.br")]);
  expect(stdout).toMatch(/outcomes in 3 turns[\s\S]*│ adaptive/);
}, 60_000);

test.each([
  [{ "a.json": turnOf(1) }, [], /Give them with --recipes/],
  [{ "a.json": turnOf(1), "b.json": turnOf(1) }, ["--recipes", "RECIPES"], /both hold turn 1/],
  [{ "a.json": turnOf(1, { revenue: "much" }) }, ["--recipes", "RECIPES"], /a.json: restaurants.1.revenue/],
])(
  "refuses what it cannot score (%#)",
  async (files, args, message) => {
    expect(await forecastOn(files, ...args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  },
  60_000,
);
