import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { UserError } from "../../../game/errors.ts";
import { loadRecipes } from "./load.ts";

const folder = mkdtempSync(join(tmpdir(), "recipes-"));
afterAll(() => rmSync(folder, { recursive: true }));
const path = join(folder, "recipes.json");
const soup = { name: "Zuppa", preparationTimeMs: 3000, prestige: 50, ingredients: { Sale: 1 } };

test("a byte-order mark and Windows line ends change nothing", () => {
  writeFileSync(path, `\ufeff${JSON.stringify([soup], null, 2).replaceAll("\n", "\r\n")}`);
  expect(loadRecipes(path)).toEqual([soup]);
});

test.each([
  ["recipes.json:2: not valid JSON", "[\noops\n]"],
  ["UTF-8", Buffer.from('["è"]', "latin1")],
  ["is not a list of recipes", "{}"],
  ["holds no recipe", "[]"],
  ['1: "Zuppa" is repeated', JSON.stringify([soup, soup])],
  ["0: has no ingredients", JSON.stringify([{ ...soup, ingredients: {} }])],
  ["0.name", JSON.stringify([{ ...soup, name: undefined }])],
])("names the cause: %s", (cause, content) => {
  writeFileSync(path, content);
  expect(() => loadRecipes(path)).toThrow(cause);
  expect(() => loadRecipes(path)).toThrow(UserError);
});

test("refuses a missing file, a folder and a file past the limit", () => {
  for (const other of [join(folder, "none.json"), folder])
    expect(() => loadRecipes(other)).toThrow("Cannot read");
  writeFileSync(path, "");
  truncateSync(path, 2 ** 24 + 1);
  expect(() => loadRecipes(path)).toThrow("larger than 16 MB");
});
