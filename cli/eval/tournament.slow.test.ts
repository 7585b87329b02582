import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { run, scratchFolder } from "../testing/run.ts";

const EXAMPLE = resolve(import.meta.dirname, "../../examples/flat-price.mjs");
const tournament = (...args) => run(["eval", "tournament", "--games", "2", "--turns", "2", ...args]);

it("enters a user's strategy, and prints JSON", async () => {
  const { stdout } = await tournament(
    "--strategy",
    EXAMPLE,
    "--family",
    "thrifty",
    "scarce",
    "--seed",
    "5",
    "--json",
  );
  const { overall, matches } = JSON.parse(stdout);
  expect(overall.map(({ name }) => name)).toEqual([
    "adaptive",
    "classic",
    "flat-price",
    "champion",
    "best fixed",
  ]);
  expect(matches.map(({ seed, world }) => [seed, world.family])).toEqual([
    [5, "thrifty"],
    [6, "scarce"],
  ]);
});

it("gives the same tables for any number of workers, and says that the games are simulated", async () => {
  const tablesWith = async (workers) =>
    (await tournament("--together", "--rival", "copier", "--games", "5", "--workers", workers)).stdout;
  const tables = await tablesWith("1");
  expect(tables).toMatch(/Simulated games: 5.*adaptive ahead.*of copier.*price-980/s);
  expect(await tablesWith("3")).toBe(tables);
});

it.each([
  ["throw new Error('oops');", /^error: The strategy "broken" failed in plan: oops/m],
  ["Promise.reject(new Error('oops'));", /^error: .*broken.mjs left an error unhandled: oops/m],
  ["for (;;);", /^error: A game did not end in 10 s. Look for an endless loop in .*broken.mjs/m],
])("names a strategy that does %s and scores no stand-in", async (fault, message) => {
  const path = join(scratchFolder(), "broken.mjs");
  writeFileSync(path, `export default { plan() { ${fault} return { menu: [], bids: [] }; } }`);
  const { code, stderr } = await tournament("--only", "--strategy", path, "--turns", "1", "--workers", "1");
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});

it.each([
  [["--turns", "1.5"], /whole number from 1/],
  [["--family", "nowhere"], /Allowed choices are fitted/],
  [["--recipes", "missing.json"], /missing.json/],
  [["--rival", "missing.mjs"], /no strategy "missing.mjs". Give one of copier/],
])("refuses %j", async (args, message) => {
  expect(await tournament(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});
