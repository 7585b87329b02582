import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { sumBy } from "es-toolkit";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTape } from "./tape.ts";

function setUp(options = {}) {
  const root = mkdtempSync(join(tmpdir(), "opuscoli-tape-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = join(root, "recordings");
  const log = { warn: vi.fn() };
  const tape = createTape({ folder, maxBytes: 10_000, secrets: [], ...options }, log);
  const start = () => tape.startFile({ kind: "header", startedAt: 0 });
  const say = (value) => tape.write((store) => ({ kind: "reply", value: store(value) }));
  const text = () => readFileSync(join(folder, readdirSync(folder).at(-1)), "utf8");
  return { folder, log, tape, start, say, text };
}

test("a value is stored once, without keys, and reaches the disk unasked", async () => {
  const { start, say, text } = setUp({ secrets: ['sk-"secret"'] });
  start();
  for (const _ of [1, 2, 3]) say({ reason: 'bad key sk-"secret"' });
  expect(text).toThrow("ENOENT");
  await vi.waitFor(text, { timeout: 30_000 });
  expect(text().match(/bad key \[key\]/g)).toHaveLength(1);
  expect(text().match(/"kind":"reply"/g)).toHaveLength(3);
  expect(text()).not.toContain("secret");
});

test("the folder never passes its bound, the oldest go first, and other files stay", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(4000), { maxLength: 4 }), { maxLength: 12 }), (files) => {
      const { folder, tape, start, say } = setUp();
      start();
      tape.flush();
      writeFileSync(join(folder, "mine.jsonl"), "");
      for (const sizes of files) {
        start();
        for (const size of sizes) {
          say("x".repeat(size));
          tape.flush();
          const names = readdirSync(folder);
          expect(sumBy(names, (name) => statSync(join(folder, name)).size)).toBeLessThanOrEqual(10_000);
          expect(names.pop()).toBe("mine.jsonl");
          const parts = names.map((name) => Number(/-(\d+)/.exec(name)[1]));
          expect(parts.at(-1) - parts[0]).toBe(parts.length - 1);
        }
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a failing write throws nothing, ends the file, and asks for a new one", () => {
  const { folder, log, tape, start, say, text } = setUp();
  writeFileSync(folder, "in the way");
  start();
  tape.flush();
  say("lost");
  expect(log.warn).toHaveBeenCalledOnce();
  expect(tape.fullness).toBe(Infinity);
  rmSync(folder);
  start();
  say("kept");
  tape.flush();
  expect(text()).toMatch(/^\{"kind":"header".*\n.*"kept"/);
  expect(text()).not.toContain("lost");
});

test("finished files are compressed, so that many more fit, and the log names each one that is dropped", async () => {
  const { folder, log, tape, start, say } = setUp();
  const record = async (text) => {
    start();
    say(text);
    await tape.close();
  };
  for (let turn = 0; turn < 20; turn++) await record("turn ".repeat(1000));
  const names = readdirSync(folder);
  expect(names.filter((name) => name.endsWith(".jsonl.br"))).toHaveLength(20);
  expect(brotliDecompressSync(readFileSync(join(folder, names[0]))).toString()).toContain(
    "turn ".repeat(1000),
  );
  expect(log.warn).not.toHaveBeenCalled();

  await record("x".repeat(9000));
  const dropped = names.filter((name) => !readdirSync(folder).includes(name));
  expect(dropped).toContain(names[0]);
  expect(log.warn.mock.calls.map(([{ file }]) => file).sort()).toEqual(dropped);
});

test.each(["partial", "br"])(
  "what a crash left beside a file as .%s is replaced by a whole copy",
  async (end) => {
    const { folder, tape, start, say, text } = setUp();
    start();
    say("kept");
    tape.flush();
    const [[name], whole] = [readdirSync(folder), text()];
    writeFileSync(join(folder, `${name}.${end}`), "half");
    await createTape({ folder, maxBytes: 10_000, secrets: [] }, {}).close();
    expect(readdirSync(folder)).toEqual([`${name}.br`]);
    expect(brotliDecompressSync(readFileSync(join(folder, `${name}.br`))).toString()).toBe(whole);
  },
);
