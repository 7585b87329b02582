import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { UserError } from "../../game/errors.ts";
import { basketCost } from "../../game/tools.ts";
import { Plan } from "../../strategy/plan.ts";
import { playThrough, situationOf, someCatalog } from "../../strategy/testing/world.ts";
import { importStrategy, resolveStrategy } from "./import.ts";

const loadStrategy = (spec) => resolveStrategy(spec, importStrategy);

const folder = mkdtempSync(join(tmpdir(), "strategy-"));
afterAll(() => rmSync(folder, { recursive: true }));
const catalog = someCatalog();

let files = 0;
function loadSource(source) {
  const path = join(folder, `mine-${files++}.mjs`);
  writeFileSync(path, source);
  return loadStrategy(path);
}

describe("resolveStrategy", () => {
  it("finds a built-in strategy in any letter case", async () => {
    expect((await loadStrategy(" Adaptive")).name).toBe("adaptive");
  });

  it.each(["adaptiv", "constructor", ""])("lists the choices for the unknown name %j", async (name) => {
    await expect(loadStrategy(name)).rejects.toThrow(/adaptive, classic, or the path/);
  });

  it("runs the example", async () => {
    const strategy = await loadStrategy(join(import.meta.dirname, "../../examples/flat-price.mjs"));
    const { plan } = playThrough(strategy, Array(2).fill({ pull: () => 1 }), catalog);
    expect(Plan.parse(plan).menu[0].price).toBeGreaterThan(400);
    expect(basketCost(plan.bids)).toBeLessThanOrEqual(20_000);
  });

  it("gives a function the built-in strategies to build on", async () => {
    const strategy = await loadSource(
      "\uFEFFexport default ({ classic }) => ({ ...classic, name: 'mine' });\r\n",
    );
    expect(strategy.name).toBe("mine");
    expect(strategy.plan(strategy.prior(catalog), situationOf(catalog)).menu).toHaveLength(30);
  });

  it("lists only cookable dishes when the file has no replan", async () => {
    const strategy = await loadSource(
      "export default { plan: () => ({ menu: [{ name: 'dish 0', price: 9 }], bids: [] }) }",
    );
    const plan = strategy.plan(undefined, situationOf(catalog));
    expect(strategy.replan(undefined, situationOf(catalog), plan, {}).menu).toEqual([]);
    expect(strategy.shouldClose(undefined, { catalog, plan, stock: {}, reputation: 100, orders: 0 })).toBe(
      true,
    );
  });

  it("sets parameters from the text after a colon, within their ranges", async () => {
    const path = join(folder, "priced.mjs");
    writeFileSync(
      path,
      `export default {
        parameters: { price: { value: 5, min: 1, max: 9 } },
        plan: ({ price }) => ({ menu: [{ name: "dish 0", price }], bids: [] }),
      }`,
    );
    async function priceOf(spec) {
      const strategy = await loadStrategy(spec);
      return [strategy.name, strategy.plan(strategy.prior(catalog), situationOf(catalog)).menu[0].price];
    }
    expect(await priceOf(path)).toEqual(["priced", 5]);
    expect(await priceOf(`${path}:price=7`)).toEqual(["priced:price=7", 7]);
    await expect(priceOf(`${path}:price=ten`)).rejects.toThrow(/from 1 to 9/);
    await expect(priceOf(`${path}:cost=1`)).rejects.toThrow(/no parameter "cost". It declares price/);
  });

  it.each([
    ["export default {", /Cannot load/],
    ["export const plan = () => {}", /must export by default/],
    ["export default { plan: 3 }", /plan: must be a function/],
  ])("refuses %s", async (source, message) => {
    await expect(loadSource(source)).rejects.toThrow(message);
  });

  it.each([
    ["{ throw new Error('oops') }", /failed in plan: oops/],
    ["({ menu: [{ name: 'dish 0', price: 1001 }], bids: [] })", /menu\.0\.price/],
    ["({ menu: [{ name: 'pizza', price: 5 }], bids: [] })", /"pizza" is not in the catalog/],
    ["({ menu: Array(2).fill({ name: 'dish 0', price: 5 }), bids: [] })", /listed twice/],
  ])("names the fault in the plan %s", async (body, message) => {
    const strategy = await loadSource(`export default { plan: () => ${body} }`);
    const plan = () => strategy.plan(undefined, situationOf(catalog));
    expect(plan).toThrow(message);
    expect(plan).toThrow(UserError);
  });
});
