import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished, vi } from "vitest";

/** Node's arguments that run the command line, bundled from today's source, in any folder. */
export const CLI = [inject("commandLine")];

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "opuscoli-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

/** Starts a command with no settings but these. It is killed when the test ends. */
export function start(args, env = {}, cwd = scratchFolder()) {
  const child = spawn(process.execPath, [...CLI, ...args], { cwd, env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  const done = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(() => {
    child.kill("SIGKILL");
    return done;
  });
  return { child, output, done };
}

export const run = (...args) => start(...args).done;

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 50 });

export const settingsFor = (arena) => ({
  GAME_URL: arena.url,
  GAME_API_KEY: arena.seats[0].key,
  RESTAURANT_ID: String(arena.seats[0].id),
  GAME_READS_PER_SECOND: String(arena.readsPerSecond),
});
