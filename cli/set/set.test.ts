import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { serveArena } from "../../evals/arena/server/serve.ts";
import { recipes, SPICE } from "../../evals/arena/testing/play.ts";
import { createProgram } from "../program.ts";
import { scratchFolder, settingsFor } from "../testing/run.ts";

afterEach(() => vi.unstubAllEnvs());

/** A data folder with no game in it, beside a server. `set` gives what the command prints. */
async function open() {
  const arena = await serveArena({ recipes, port: 0, rivals: 3, start: "manual", readsPerSecond: 1000 });
  onTestFinished(() => arena.close());
  const folder = join(scratchFolder(), "data");
  for (const [name, value] of Object.entries({ ...settingsFor(arena), OPUSCOLI_DATA_DIR: folder }))
    vi.stubEnv(name, value);
  let printed = "";
  function keep(text) {
    printed = text;
    return true;
  }
  const spies = [vi.spyOn(console, "log"), vi.spyOn(process.stdout, "write")];
  for (const spy of spies) {
    spy.mockImplementation(keep);
    onTestFinished(() => spy.mockRestore());
  }
  async function set(...args) {
    await createProgram().parseAsync(["set", ...args], { from: "user" });
    return printed;
  }
  return { set, folder, orders: async () => JSON.parse(await set("--json")).orders };
}

it("sets, lists and lifts each order, with names in any letter case", async () => {
  const { set, orders } = await open();
  await set("MAX-PRICE", "900");
  await set("max-price", "400");
  await set("reserve", "5000");
  await set("ban", ...SPICE.toUpperCase().split(" "));
  await set("block", "osteria del quasar");
  await set("block", "2");
  await set("bidding", "Off");
  expect(await set("strategy", "Classic")).toMatch(/max-price +400\n.*reserve +5000\n.*ban.*\n.*block +3\n/);
  expect(await orders()).toEqual({
    limits: {
      maxPrice: 400,
      reserve: 5000,
      bannedIngredients: [SPICE],
      blockedRivals: [3, 2],
      isBiddingPaused: true,
    },
    strategy: "classic",
  });

  await set("--lift", "block", "3");
  expect((await orders()).limits.blockedRivals).toEqual([2]);
  await set("--lift", "ban", SPICE.toLowerCase());
  await set("--lift", "reserve");
  for (const name of ["max-price", "block", "strategy"]) await set(name, "off");
  expect(await set("bidding", "on")).toContain("Standing orders: none.");
});

it("stores a module by its full path", async () => {
  const { set, orders } = await open();
  await set("strategy", "examples/flat-price.mjs");
  expect((await orders()).strategy).toBe(resolve("examples/flat-price.mjs"));
});

it("refuses a bad value, and changes nothing", async () => {
  const { set, folder } = await open();
  for (const [args, cause] of [
    [["max-price", "0"], "from 1 to 1000"],
    [["max-price", "1001"], "from 1 to 1000"],
    [["max-price", "1.5"], "whole number"],
    [["max-price"], "Give max-price a value"],
    [["reserve", "-5"], "0 or more"],
    [["ban", SPICE.slice(0, -1)], `Did you mean "${SPICE}"`],
    [["--lift", "ban", SPICE], "no banned ingredient"],
    [["block", "1"], "no rival 1"],
    [["bidding", "maybe"], "neither"],
    [["strategy", "missing.mjs"], "no strategy"],
    [["constructor", "1"], "no order"],
    [["--lift"], "no order"],
  ])
    await expect(set(...args), args.join(" ")).rejects.toThrow(cause);
  expect(existsSync(folder)).toBe(false);
});
