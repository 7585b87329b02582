import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { scratchFolder } from "../cli/testing/run.ts";
import { nestsDeeperThan } from "../game/nesting.ts";
import { jsonLinesOf, readJson, readJsonLines, readText } from "./files.ts";

function file(name, content = "") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const READERS = {
  readJson: (path) => readJson(path, z.unknown()),
  readJsonLines: (path) => readJsonLines(path, z.unknown(), expect.fail),
  jsonLinesOf: (path) => [...jsonLinesOf(path, expect.fail)],
};

it.each(Object.entries(READERS))("%s refuses 600 MB and deep nesting, and says which", (_, read) => {
  const large = file("large.json");
  truncateSync(large, 600 * 2 ** 20);
  expect(() => read(large)).toThrow(/large\.json is larger than \d+ MB/);
  const deep = file("deep.json", "[".repeat(100_000) + "]".repeat(100_000));
  expect(() => read(deep)).toThrow(/deep\.json(:1)?: nested deeper than the limit of 200 levels/);
});

it("holds the limit for what has no size until it is read", () => {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };
  const packed = file("log.jsonl.br", brotliCompressSync(Buffer.alloc(2 ** 21), { params }));
  expect(() => readText(packed, 1)).toThrow(/unpacked, is larger than 1 MB/);
  expect(readText(packed, 2)).toHaveLength(2 ** 21);
  expect(() => readText("/dev/zero", 1)).toThrow(/larger than 1 MB/);
});

it("numbers lines of any ending, keeps a null, and leaves out only a last line that is cut off", () => {
  const warnings = [];
  const lines = [...jsonLinesOf(file("log", '\uFEFF1\r\n\r\nnull\r{"a":\n'), (text) => warnings.push(text))];
  expect(lines.map(({ json, where }) => [json, where.at(-1)])).toEqual([
    [1, "1"],
    [null, "3"],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/log:4: the last line is cut off/)]);
  expect(() => [...jsonLinesOf(file("log", '{"a":\n1'), expect.fail)]).toThrow(/log:1: not valid JSON/);
});

it("measures the nesting of any JSON, whatever its strings hold", () => {
  const depthOf = (value) =>
    value && typeof value === "object" ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const stringUnit = fc.constantFrom("[", "]", "{", "}", '"', "\\", "a");
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), fc.nat(3), (value, limit) => {
      expect(nestsDeeperThan(limit, JSON.stringify(value))).toBe(depthOf(value) > limit);
    }),
    { seed: 1, numRuns: 300 },
  );
});
