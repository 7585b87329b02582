import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { tournamentCommand } from "../commands/tournament.ts";

const example = join(import.meta.dirname, "../../examples/flat-price.mjs");
afterEach(() => vi.restoreAllMocks());

async function run(...args) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await tournamentCommand()
    .exitOverride()
    .parseAsync(["--games", "2", "--turns", "2", ...args], { from: "user" });
  return log.mock.calls.join("\n");
}

describe("eval tournament", () => {
  it("enters a user's strategy, and prints JSON", async () => {
    const { overall, matches } = JSON.parse(
      await run("--strategy", example, "--family", "thrifty", "scarce", "--seed", "5", "--json"),
    );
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

  it("prints tables that say that the games are simulated", async () => {
    expect(await run()).toMatch(/Simulated games: 2.*adaptive.*best fixed.*price-980/s);
  });

  it("gives the same results for any number of workers", async () => {
    const args = ["--together", "--rival", "copier", "--games", "5", "--json", "--workers"];
    expect(await run(...args, "3")).toBe(await run(...args, "1"));
  });

  it("names a strategy that fails, and does not score a stand-in", async () => {
    const path = join(mkdtempSync(join(tmpdir(), "tournament-")), "broken.mjs");
    onTestFinished(() => rmSync(dirname(path), { recursive: true }));
    writeFileSync(path, "export default { plan() { throw new Error('oops'); } }");
    await expect(run("--strategy", path)).rejects.toThrow(/"broken" failed in plan: oops/);
  });

  it.each([
    [["--games", "0"], /whole number from 1/],
    [["--turns", "1.5"], /whole number from 1/],
    [["--family", "nowhere"], /Allowed choices are fitted/],
    [["--recipes", "missing.json"], /missing.json/],
    [["--strategy", "missing.mjs"], /no strategy "missing.mjs"/],
  ])("refuses %j", async (args, message) => {
    await expect(run(...args)).rejects.toThrow(message);
  });
});
