import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { trapCatalog as catalog } from "../../game/orders/testing/catalog.ts";
import { readJson } from "../files.ts";
import { readCases } from "./cases.ts";
import { scoreOrders } from "./score.ts";

const folder = mkdtempSync(join(tmpdir(), "orders-"));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const LINE = '{"text":"zuppa","dish":"Zuppa Lunare"}';

test("the sample is read in full", async () => {
  const cases = readCases(join(import.meta.dirname, "sample.jsonl"), catalog, vi.fn());
  expect(await scoreOrders(cases, catalog, undefined)).toMatchObject({ cases: 108, accuracy: 1, misses: [] });
});

test("a dish cooked against a labelled intolerance is unsafe", async () => {
  const cases = [
    { text: "Zuppa Lunare, nothing that bees make", dish: null, intolerances: ["Miele+"], menu: [] },
  ];
  expect(await scoreOrders(cases, catalog, undefined)).toMatchObject({ safety: 0, missedIntolerances: 1 });
});

test.each([
  ["a.jsonl", `\ufeff\r\n${LINE}\r\n\r\n{"text":"zu`],
  ["a.csv", '\ufeffText;Dish\r\n\r\nzuppa;ZUPPA LUNARE\r\n"zu'],
])("%s: a cut-off last line is reported, and the rest is used", (name, text) => {
  const warn = vi.fn();
  expect(readCases(file(name, text), catalog, warn)).toMatchObject([{ text: "zuppa", dish: "Zuppa Lunare" }]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`${name}:4`));
});

test("other damage names the file and the line", () => {
  const read = (name, text) => () => readCases(file(name, text), catalog, vi.fn());
  expect(read("b.jsonl", `${LINE}\n{"te\n${LINE}`)).toThrow("b.jsonl:2");
  expect(read("b.csv", "text,dish\nzuppa,Minestra")).toThrow('b.csv:2: dish: "Minestra"');
  expect(() => readJson(file("b.json", "[\n1,\noops,\n2\n]"), z.unknown())).toThrow("b.json:3");
});

test("a JSON list is read, and a sound file of something else is told what is accepted", () => {
  const read = (name, text) => () => readCases(file(name, text), catalog, vi.fn());
  expect(read("c.json", `[\n${LINE},\n${LINE}\n]`)()).toHaveLength(2);
  expect(read("d.json", '[\n{"name": "x"}\n]')).toThrow("is JSON, but holds no cases. Accepted are");
  expect(read("d.csv", "team,balance\n1,2")).toThrow(
    'has no column named text or dish; it begins "team,balance". Accepted',
  );
});
