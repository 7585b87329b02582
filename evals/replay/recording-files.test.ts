import { basename } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { recordingFiles } from "./recording-files.ts";
import { readSavedGame } from "./saved/read.ts";
import { saveFiles } from "./saved/testing/replies.ts";

const HEADER = '{"kind":"header","format":"opuscoli-recording"}\n';
const HALF_MB = brotliCompressSync(HEADER.padEnd(2 ** 19));

test("of a long recording, the latest files are read, each once, and a warning names the next", () => {
  const folder = saveFiles({
    "1.jsonl.br": HALF_MB,
    "2.jsonl.br": HALF_MB,
    "3.jsonl": HEADER,
    "3.jsonl.br": HALF_MB,
    "3.jsonl.partial": "",
  });
  const warn = vi.fn();
  expect(recordingFiles(folder, warn, 1).map((file) => basename(file))).toEqual(["2.jsonl.br", "3.jsonl.br"]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("1.jsonl.br"));
});

test("a recording of ours deep in a folder is not taken for another team's log", () => {
  const value = JSON.stringify({
    kind: "value",
    id: 0,
    value: { type: "game_started", data: { turn_id: 1 } },
  });
  const warn = vi.fn();
  expect(() => readSavedGame(saveFiles({ "a/b.jsonl": HEADER + value }), warn)).toThrow("holds no turn");
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("is a recording of our own"));
});
