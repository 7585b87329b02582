import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { createCatalog } from "../../game/catalog.ts";
import { createFailSafeEngine, createStrategyEngine } from "../../strategy/engine.ts";
import { historyOf } from "../../strategy/learner.ts";
import { NO_NUDGE } from "../../strategy/plan.ts";
import { importStrategy } from "./import.ts";
import { isolateStrategy } from "./isolate.ts";

const folder = mkdtempSync(join(tmpdir(), "isolate-"));
afterAll(() => rmSync(folder, { recursive: true }));
const catalog = createCatalog(generateRecipes(20));
const records = [1, 2].map((turn) => ({ turn, ourId: 1, restaurants: [], bids: [], ourAuction: null }));
const viewAt = (turn, balance = 2000) => ({
  situation: { turn, catalog, balance, reputation: 100, rivals: [], nudge: NO_NUDGE },
  stock: {},
  orders: 0,
  history: historyOf(records),
});

// The turn picks the fault. Its belief holds a function, which cannot pass between threads.
const path = join(folder, "moody.mjs");
writeFileSync(
  path,
  `const faults = {
    4: () => { throw new Error("thrown"); },
    5: async () => { throw new Error("returned"); },
    6: () => { Promise.reject(new Error("stray")); },
    7: () => process.exit(3),
    8: () => { for (;;); },
    9: () => { (async () => { for (;;) await 0; })(); },
  };
  export default {
    prior: () => ({ turns: () => 0 }),
    learn: (belief) => ({ turns: () => belief.turns() + 1 }),
    plan: ({ turns }, { turn, catalog, random }) => faults[turn]?.() ?? {
      menu: [{ name: catalog.recipes[0].name, price: 1 + Math.floor(999 * random()) }],
      bids: [],
      explanation: ["learned " + turns()],
    },
  };`,
);

it("plans as it would in this thread, and hands only the turn of a fault to adaptive", async () => {
  const expected = createStrategyEngine(await importStrategy(path), 1);
  const failures = [];
  const engine = createFailSafeEngine(await isolateStrategy(path, 60_000), 1, (one) => failures.push(one));
  expect(engine.plan(viewAt(3))).toEqual(expected.plan(viewAt(3)));

  for (const [turn, reason] of [
    [4, /thrown/],
    [5, /cannot be async/],
    [6, /unhandled: stray/],
    [7, /ended its own thread/],
  ]) {
    const plan = engine.plan(viewAt(turn));
    expect(plan.bids).not.toEqual([]);
    engine.plan(viewAt(turn));
    expect(failures.splice(0)).toMatchObject([
      { failed: "moody", standIn: "adaptive", error: { message: expect.stringMatching(reason) } },
    ]);
  }
  expect(engine.plan(viewAt(10)).explanation).toEqual(["learned 2"]);
});

it.each([8, 9])("gives up on the endless loop of turn %i", async (turn) => {
  const engine = createStrategyEngine(await isolateStrategy(path, 300), 1);
  expect(() => engine.plan(viewAt(turn))).toThrow(/gave no answer to \w+ in 300 ms/);
});
