import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "vitest";
import { teamOf } from "../../../evals/arena/rules/table.ts";
import { endPhase } from "../../../evals/arena/testing/play.ts";
import { CLI, eventually } from "../../testing/run.ts";

/** The real `opuscoli play`, with no settings but `env` and the folder's .env. */
export function startPlay(args, cwd, env = {}, [node, ...program] = [process.execPath, ...CLI]) {
  const child = spawn(node, [...program, "play", ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const ended = once(child, "close").then(([code]) => ({ code, log }));
  return {
    ended,
    log: () => log,
    stop() {
      child.kill("SIGTERM");
      return ended;
    },
  };
}

/** Phases so long that only `endPhase` moves them, however slow the host is. */
export const BY_HAND = {
  start: "manual",
  speed: 10,
  phaseMs: { speaking: 1e8, closed_bid: 1e8, waiting: 1e8, serving: 2e10, stopped: 1e8 },
  switches: { patienceMs: 1e8 },
};

export { endPhase };

/** On an arena with `UNHURRIED` phases, ends each one before service once the player has done its work in it. */
export async function playTurnByHand(arena, log, turn = 1) {
  const seat = teamOf(arena.game, 1);
  const hasLogged = (text) => log().split(text).length > turn;
  for (const isDone of [
    () => arena.game.state.turn === turn && hasLogged("planned the turn"),
    () => seat.bids.length > 0,
    () => seat.isOpen && hasLogged("the menu is ready"),
    () => hasLogged("the turn is over"),
  ]) {
    await eventually(() => expect(isDone()).toBe(true));
    if (!arena.game.state.isOver) endPhase(arena);
  }
}
