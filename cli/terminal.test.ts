import fc from "fast-check";
import { expect, it } from "vitest";
import { tabulate } from "../evals/table.ts";
import { readable } from "./readable-log.ts";
import { wrap } from "./terminal.ts";

const words = (maxLength) =>
  fc.array(fc.stringMatching(/^[a-z]{1,9}$/), { minLength: 1, maxLength, size: "max" });
const widest = (text) => Math.max(...text.split("\n").map((line) => line.length));

it("wraps between words, under the text's own start, and loses none", () => {
  fc.assert(
    fc.property(fc.constantFrom("", "  ", "fail    key       "), words(40), (label, words) => {
      const lines = wrap(label + words.join(" "), 60).split("\n");
      expect(widest(lines.join("\n"))).toBeLessThanOrEqual(60);
      expect(lines.flatMap((line) => line.slice(label.length).split(" "))).toEqual(words);
    }),
    { seed: 1 },
  );
});

it("fits a table to the width, and loses no word", () => {
  const row = fc.array(
    words(4).map((cell) => cell.join(" ")),
    { minLength: 5, maxLength: 5 },
  );
  fc.assert(
    fc.property(row, row, (head, cells) => {
      const table = tabulate(head, [cells], [], 70);
      expect(widest(table)).toBeLessThanOrEqual(70);
      expect(table.match(/[a-z]+/g).sort()).toEqual([...head, ...cells].join(" ").split(" ").sort());
    }),
    { seed: 1 },
  );
});

it("shows a log's prose below its line, and lets none of it steer the terminal", () => {
  const entry = {
    level: "info",
    msg: "planned\u001b[2J",
    turn: 1,
    plan: ["One.", "Two\u001b[2J\u009b."],
    who: "\u009b",
  };
  const shown = readable(`${JSON.stringify(entry)}\n`);
  expect(shown).toMatch(/planned.*"turn":1.*\n {2}One\.\n {2}Two \[2J \.\n$/);
  for (const code of ["\u001b[2J", "\u009b"]) expect(shown).not.toContain(code);
});
