import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { readCommand } from "./command.ts";
import { openSnapshots } from "./snapshots.ts";

const folder = mkdtempSync(join(tmpdir(), "opuscoli-sandbox-"));
afterAll(() => rmSync(folder, { recursive: true }));

it.each([
  ["  Next   Phase. ", "next phase"],
  ["play_a_turn", "play a turn"],
  ["ORDER: Soup: hot,\nplease", { order: "Soup: hot,\nplease" }],
  ["order", { order: "" }],
  ["message next phase", { message: "next phase" }],
])("reads the command %j", (text, command) => {
  expect(readCommand(text)).toEqual(command);
});

it("keeps snapshots across a restart and within their limit, and names one that is gone", () => {
  const path = join(folder, "snapshots.sqlite");
  const contents = Array.from({ length: 8 }, () => crypto.getRandomValues(new Uint8Array(1000)));
  const ids = contents.map(openSnapshots(path, 3000).save);
  const { load } = openSnapshots(path, 3000);
  expect(ids.slice(-2).map(load)).toEqual(contents.slice(-2));
  expect(() => load(ids[4])).toThrow(/is gone.*start a new thread/);
});
