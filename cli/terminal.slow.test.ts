import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { serveArena } from "../evals/arena/server/serve.ts";
import { UNHURRIED } from "../evals/arena/testing/play.ts";
import { createProgram } from "./program.ts";
import { playTurnByHand, startPlay } from "./studio/testing/live.ts";
import { scratchFolder, settingsFor } from "./testing/run.ts";
import { BIN, NODE, openTerminal } from "./testing/terminal.ts";
import { TERMINAL_CASES } from "./testing/terminal-cases.ts";

const namesIn = (command) =>
  command.commands.flatMap((child) =>
    child.commands.length > 0 ? namesIn(child).map((name) => `${child.name()} ${name}`) : child.name(),
  );
const COMMANDS = namesIn(createProgram());
const wordsOf = (words = []) => (Array.isArray(words) ? words : words.split(" "));
const played = mkdtempSync(join(tmpdir(), "opuscoli-played-"));

beforeAll(async () => {
  const arena = await serveArena({ speed: 30, turns: 1, phaseMs: UNHURRIED });
  const player = startPlay([], played, settingsFor(arena), [NODE, BIN]);
  try {
    await playTurnByHand(arena, player.log);
  } finally {
    await player.stop();
    await arena.close();
  }
  return () => rmSync(played, { recursive: true });
});

async function use(
  command,
  { before, args, env, type, shows, meanwhile, ctrlC, after, code = 0 },
  moreEnv = {},
) {
  const folder = scratchFolder();
  cpSync(played, folder, { recursive: true });
  if (before) await openTerminal([NODE, BIN, ...wordsOf(before)], folder).end();
  const line = [NODE, BIN, ...wordsOf(command), ...wordsOf(args)];
  const terminal = openTerminal(line, folder, { ...(await env?.()), ...moreEnv });
  if (type) terminal.type(type);
  if (ctrlC) {
    await terminal.shows(shows);
    await meanwhile?.(terminal.text());
    terminal.pressCtrlC();
  }
  const seen = await terminal.end();
  expect(seen.text).toMatch(ctrlC ?? shows);
  // No stack trace, and no complaint from Node.
  expect(seen.text).not.toMatch(/^\s+at .*:\d+|\w+Error:|Warning:|unrecognized flag/m);
  expect(seen, seen.text).toMatchObject({ code, isRestored: true });
  await after?.(seen.text);
  return seen;
}

/** A line may run over only if it cannot be broken: a path, or an example to copy. */
const isBreakable = (line) => !/\S{50}|^\s*\$ /.test(line);

it("has a case for every command", () => {
  expect(Object.keys(TERMINAL_CASES).sort()).toEqual(COMMANDS.toSorted());
});

describe.each(COMMANDS)("on a terminal, %s", (command) => {
  it("shows its help", async () => {
    const { overflows } = await use(command, { args: "--help", shows: /^Usage: opuscoli/ });
    expect(overflows.filter(isBreakable)).toEqual([]);
  });

  it.each(TERMINAL_CASES[command] ?? [])("works with $args: $shows", async (useCase) => {
    const { overflows, hasColour, text } = await use(command, useCase);
    if (process.env.SHOW_SCREENS) console.log(text);
    if (!text.includes("INFO")) expect(overflows.filter(isBreakable)).toEqual([]);
    expect(hasColour).toBe(useCase.isColoured ?? false);
    if (hasColour) expect((await use(command, useCase, { NO_COLOR: "1" })).hasColour).toBe(false);
  });
});
