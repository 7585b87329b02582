import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "../../evals/replay/testing/record.ts";
import { CLI } from "../testing/run.ts";

async function opuscoli(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [...CLI, ...args], {
    env: {},
    maxBuffer: 2 ** 26,
  });
  return stdout;
}

test("a demo's recording replays with no diff, and with one under another strategy", async () => {
  const folder = join(scratch(), "game");
  await opuscoli("demo", "--turns", "1", "--record", folder);
  expect(await opuscoli("eval", "replay", folder)).toContain("No differences in");
  const other = JSON.parse(await opuscoli("eval", "replay", folder, "--strategy", "classic", "--json"));
  expect(other).toMatchObject({
    strategy: { recorded: "adaptive", replayed: "classic" },
    turns: [{ turn: 1 }],
  });
  expect(other.differences).toBeGreaterThan(0);
});

test("a path with no recording gets one line and a failing exit code", async () => {
  const stderr = expect.stringMatching(/^error: There is no recording at nowhere\.[^\n]*\n$/);
  await expect(opuscoli("eval", "replay", "nowhere")).rejects.toMatchObject({ code: 1, stderr });
});
